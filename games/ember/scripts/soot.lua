-- A smouldering wall of soot, which a dash bursts.
local effects = require("scripts.effects")
local sounds = require("scripts.sounds")

---@class Soot: itg.Behaviour
local soot = {}

local HEIGHT = 4

---@param hero Bearer
function soot:dashed_into(hero)
    for y = 0.5, HEIGHT do
        effects.burst(self.node.world_position + itg.vec(0, y, 0), effects.FIRE)
    end
    effects.jolt(hero.number, 1)
    sounds.play("crumble", self.node.world_position)
    self.node:destroy()
end

function soot:draw(canvas)
    local time = canvas:time()
    effects.motes(canvas, 26, effects.FIRE, function(i)
        local age = (time * 0.3 + effects.scatter(i, 1)) % 1
        local y = (HEIGHT - 0.6) * effects.scatter(i, 3) + 0.6 * age
        return effects.scatter(i, 2) - 0.5, y, 0.24, math.sin(age * math.pi)
    end)
end

return soot
