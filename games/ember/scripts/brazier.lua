-- A checkpoint. A hero lights it in passing and is healed by it, and the game is saved.
local bearers = require("scripts.bearers")
local effects = require("scripts.effects")
local sounds = require("scripts.sounds")

---@class Brazier: itg.Behaviour
---@field place string what a saved game calls it
---@field fire itg.Node
local brazier = { props = { place = "" } }

function brazier:start()
    self.fire = assert(self.node:find("fire"))
end

function brazier:collision_enter(other)
    local hero = bearers.of(other)
    if not hero then
        return
    end

    hero:heal()
    if not self.fire.enabled then
        self:light()
        itg.broadcast("announce", self.place, "The brazier will keep your place")
    end
    itg.saves.set_summary(("%s  ·  %d sparks"):format(self.place, itg.state.found or 0))
    itg.saves.save()
end

function brazier:light()
    self.fire.enabled = true
    self.fire.scale = { 0.1, 0.1, 1 }
    self:tween(self.fire, { scale = itg.vec(1, 1, 1) }, 0.5, "out_back")
    effects.burst(self.fire.world_position, effects.FIRE)
    sounds.play("kindle", self.node)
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
