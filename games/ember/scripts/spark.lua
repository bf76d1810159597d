-- A spark to collect, which rekindles one flame. itg.state counts those that have been found.
local effects = require("scripts.effects")
local sounds = require("scripts.sounds")

---@class Spark: itg.Behaviour
local spark = {}

function spark:reached(player)
    player.behaviour:heal(1)
    sounds.play("spark", self.node)
    itg.state.found = (itg.state.found or 0) + 1
    effects.burst(self.node.world_position, effects.GOLD)
end

function spark:draw(canvas)
    local beat = canvas:time() * 2.2 + self.node.position.x
    local place = { 0, 0.1 * math.sin(beat), 0.3 }
    canvas:pen({ blend = "additive" })
    canvas:sprite("art/glow.png", place, { size = 1.8, tint = { 1, 0.5, 0.15, 0.5 } })
    canvas:pen({ blend = "alpha" })
    canvas:sprite("art/spark.png", place, { size = { 0.64 + 0.08 * math.cos(beat * 2), 0.8 } })
end

return spark
