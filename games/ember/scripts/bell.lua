-- The town bell. Its `switch` opens the citadel.
local effects = require("scripts.effects")
local sounds = require("scripts.sounds")

---@class Bell: itg.Behaviour
local bell = {}

function bell:reached()
    local peal = {}
    for i, angle in ipairs({ 24, -22, 17, -12, 6, 0 }) do
        peal[2 * i - 1] = { tween = self.node, to = { angle = angle }, seconds = 0.7, easing = "in_out_sine" }
        peal[2 * i] = { call = "toll", with = { math.abs(angle) / 24 } }
    end
    self:sequence(peal)
    itg.broadcast("announce", "The bell rings", "Far to the east, the citadel's gate is rising")
end

function bell.toll(_, strength)
    if strength > 0.4 then
        sounds.play("bell")
        effects.jolt(nil, strength)
    end
end

return bell
