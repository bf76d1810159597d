---Says what reaches it, and does what the tests ask for by a key.
---@class Probe: itg.Behaviour
local probe = {}

function probe:start()
    print("slots " .. #itg.saves.list() .. ", word " .. itg.parameter("word", "none"))
end

function probe:update()
    for _, axis in ipairs({ "move_x", "look_x" }) do
        local way = itg.input.value(1, axis) > 0.3
        if way and not self[axis] then
            print(axis)
        end
        self[axis] = way
    end
    if itg.input.pressed(1, "jump") then
        print("jump")
        itg.play_sound("spark.wav")
        itg.input.rumble(1, 1)
    end
    if itg.input.pressed(1, "save") then
        itg.saves.save()
        print("saved")
    end
    if itg.input.pressed(1, "capture") then
        itg.camera().camera.captures_mouse = true
    end
    local hanging = itg.input.pressed(1, "hang")
    while hanging do
        self.turns = (self.turns or 0) + 1
    end
end

return probe
