-- Makes every sound and all the music of the engine and its samples. It needs ffmpeg. From the engine's folder:
--
--     build/integral script art/sounds/make.lua
--
-- To make only some, name them: ONLY="jump town" build/integral ...
local effects = require("effects")
local music = require("music")
local synth = require("synth")

-- For each folder: how large the largest sample is, and the files that are made so.
local folders = {
    ["data/sounds"] = { { 0.25, "move.wav accept.wav back.wav" } },
    ["examples/sound/sounds"] = { { 0.4, "spark.wav fire.ogg dawn.ogg" } },
    ["games/ember/sounds"] = {
        { 0.16, "step1.wav step2.wav step3.wav rustle.wav" },
        { 0.3, "jump.wav land.wav dash.wav swing.wav shot.wav spark.wav lever.wav plate.wav" },
        { 0.5, "hit.wav hurt.wav puff.wav ability.ogg secret.ogg fall.ogg kindle.ogg crumble.ogg gate.ogg roar.ogg" },
        { 0.3, "rain.ogg wind.ogg drips.ogg fire.ogg" },
        { 0.45, "town.ogg cave.ogg heath.ogg boss.ogg dawn.ogg" },
    },
    ["games/depot/sounds"] = {
        { 0.22, "clank1.wav clank2.wav clank3.wav hum.ogg motor.ogg" },
        { 0.4, "land.wav door.wav lever.wav spark.wav alert.ogg caught.ogg win.ogg night_shift.ogg" },
    },
}

---@param folder string
---@param file string
---@param peak number
local function make(folder, file, peak)
    local name, path = file:match("^[^.]+"), folder .. "/" .. file
    math.randomseed(#name * 7919 + name:byte(-1))
    synth.save(path, { (music[name] or effects[name])() }, peak)
    if file:find("%.ogg$") then
        local encode = "ffmpeg -v error -y -f wav -i %s -c:a libvorbis -q:a 2 -fflags +bitexact -f ogg %s.new"
        assert(os.execute(encode:format(path, path)) and os.rename(path .. ".new", path))
    end
    print(path)
end

local only = os.getenv("ONLY")
for folder, groups in pairs(folders) do
    assert(os.execute("mkdir -p " .. folder))
    for _, group in ipairs(groups) do
        for file in group[2]:gmatch("%S+") do
            local wanted = not only or (" " .. only .. " "):find(" " .. file:match("^[^.]+") .. " ", 1, true)
            if wanted then make(folder, file, group[1]) end
        end
    end
end
