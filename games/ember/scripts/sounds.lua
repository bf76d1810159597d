-- Every sound that a script plays, by what it is for.
local sounds = {}

local SOUNDS = {
    step = { { "sounds/step1.wav", "sounds/step2.wav", "sounds/step3.wav" }, pitch_variation = 0.1 },
    rustle = { "sounds/rustle.wav", volume = 0.5, pitch_variation = 0.2, limit = 2 },
    jump = { "sounds/jump.wav", pitch_variation = 0.05 },
    double_jump = { "sounds/jump.wav", pitch = 1.35 },
    bounce = { "sounds/jump.wav", pitch = 0.55, volume = 1.5 },
    land = { "sounds/land.wav", pitch_variation = 0.1 },
    dash = { "sounds/dash.wav" },
    soar = { "sounds/dash.wav", pitch = 0.45 },
    swing = { "sounds/swing.wav", pitch_variation = 0.12 },
    hit = { "sounds/hit.wav", pitch_variation = 0.12 },
    hurt = { "sounds/hurt.wav" },
    fall = { "sounds/fall.ogg" },
    puff = { "sounds/puff.wav", pitch_variation = 0.15 },
    shot = { "sounds/shot.wav", pitch_variation = 0.1, limit = 3 },
    hiss = { "sounds/rustle.wav", pitch = 1.9, volume = 2.5 },
    roar = { "sounds/roar.ogg", inner_range = 20, range = 60, priority = 1 },
    crumble = { "sounds/crumble.ogg" },
    spark = { "sounds/spark.wav", pitch_variation = 0.04 },
    ability = { "sounds/ability.ogg", priority = 1 },
    secret = { "sounds/secret.ogg", priority = 1 },
    kindle = { "sounds/kindle.ogg" },
    lever = { "sounds/lever.wav" },
    plate = { "sounds/plate.wav" },
    gate = { "sounds/gate.ogg", range = 60 },
    door = { "sounds/gate.ogg", pitch = 2.2, volume = 0.5 },
    bell = { "sounds/spark.wav", pitch = 0.2, volume = 3, priority = 1 },
}

---@param name string
---@param at? itg.Node|itg.Vector everywhere alike unless given
function sounds.play(name, at)
    local options = itg.copy(SOUNDS[name])
    local files = table.remove(options)
    options.at = at
    itg.play_sound(files, options)
end

return sounds
