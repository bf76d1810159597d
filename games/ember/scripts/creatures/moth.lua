-- Circles its home, and makes for any lantern that it can see.
local bearers = require("scripts.bearers")
local creature = require("scripts.creatures.creature")

---@class Moth: Creature
---@field speed number
---@field range number how far from its home it will follow
local moth = creature.extend({ most_health = 2, weight = 0.7, speed = 3.4, range = 8.0 }, creature)

local WALLS = { layers = "default" }

function moth:act(dt)
    local here, beat = self.node.world_position, itg.time() * 2 + self.home.x
    local hero, way = bearers.near(self.node, self.range)
    local drawn = hero and (here + way):distance(self.home) < self.range and way:length() > 0
    if not drawn or itg.raycast(here, way, way:length(), WALLS) then
        way = self.home + itg.vec(math.cos(beat / 2), 0.4 * math.sin(beat), 0) - here
    end

    local wish = itg.vec():towards(2 * way, self.speed) + itg.vec(0, 1.5 * math.sin(beat * 2), 0)
    self.node.mover.velocity = self.node.mover.velocity:towards(wish, 9 * dt)
end

return moth
