-- A secret: one more flame of health, for every hero.
local effects = require("scripts.effects")
local sounds = require("scripts.sounds")

local vessel = { COUNT = 5 }

function vessel:reached()
    itg.state.vessels = (itg.state.vessels or 0) + 1
    itg.broadcast("vessels_changed")
    itg.broadcast("announce", "A vessel of fire", ("%d of %d found"):format(itg.state.vessels, vessel.COUNT))
    effects.burst(self.node.world_position, effects.FIRE)
    sounds.play("secret")
end

function vessel.draw(_, canvas)
    local place = { 0, 0.1 * math.sin(canvas:time() * 1.8), 0.2 }
    canvas:pen({ blend = "additive" })
    canvas:sprite("art/glow.png", place, { size = 3.2, tint = { 1, 0.25, 0.25, 0.6 } })
    canvas:pen({ blend = "alpha" })
    canvas:sprite("art/vessel.png", place, { size = { 0.9, 1.125 } })
end

return vessel
