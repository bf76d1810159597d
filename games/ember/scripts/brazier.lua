-- A checkpoint. The hero lights it in passing, is healed by it, and wakes beside it.
local effects = require("scripts.effects")

---@class Brazier: itg.Behaviour
---@field message string shown when it is lit
---@field fire itg.Node
local brazier = { props = { message = "" } }

function brazier:start()
    self.fire = assert(self.node:find("fire"))
end

function brazier:collision_enter(other)
    local hero = itg.service("hero")
    if other.behaviour ~= hero then
        return
    end

    hero:rest(self.node.world_position)
    if not self.fire.enabled then
        self:light()
    end
end

function brazier:light()
    self.fire.enabled = true
    self.fire.scale = { 0.1, 0.1, 1 }
    self:tween(self.fire, { scale = itg.vec(1, 1, 1) }, 0.5, "out_back")
    effects.burst(self.fire.world_position, effects.FIRE)
    if self.message ~= "" then
        itg.broadcast("announce", self.message)
    end
end

function brazier:update()
    if self.fire.enabled then
        self.fire.sprite.source = effects.frame(math.floor(itg.time() * 14) % 8, 0, 64, 96)
    end
end

function brazier:draw(canvas)
    if not self.fire.enabled then
        return
    end

    local time = canvas:time()
    effects.motes(canvas, 9, effects.FIRE, function(i)
        local age = (time * 0.5 + effects.scatter(i, 1)) % 1
        local x = (effects.scatter(i, 2) - 0.5) * (0.5 + age) + 0.3 * age * math.sin(time * 2 + i)
        return x, 1.7 + 2.6 * age, 0.22, 1 - age
    end)
end

return brazier
