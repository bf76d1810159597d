-- Throws whoever comes down on its cap.
local bearers = require("scripts.bearers")
local effects = require("scripts.effects")
local sounds = require("scripts.sounds")

---@class Toadstool: itg.Behaviour
---@field speed number
local toadstool = { props = { speed = 23.0 } }

function toadstool:collision_stay(other)
    local hero = bearers.of(other)
    if hero and other.mover.velocity.y < 0 then
        local cap = assert(self.node:find("cap"))
        cap.scale = { 1.25, 0.7, 1 }
        self:tween(cap, { scale = itg.vec(1, 1, 1) }, 0.7, "out_elastic")
        hero:spring(self.speed)
        effects.burst(other.world_position, effects.FUNGUS)
        sounds.play("bounce", self.node)
    end
end

return toadstool
