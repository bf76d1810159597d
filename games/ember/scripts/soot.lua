-- A smouldering wall of soot, which a dash bursts.
local effects = require("scripts.effects")

---@class Soot: itg.Behaviour
local soot = {}

local HEIGHT = 4

function soot:update()
    local hero = itg.service("hero")
    if hero and hero.timers.dash > 0 and itg.distance(self.node, hero.node) < 0.5 then
        for y = 0.5, HEIGHT do
            effects.burst(self.node.world_position + itg.vec(0, y, 0), effects.FIRE)
        end
        self.node:destroy()
    end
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
