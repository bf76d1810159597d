-- Walks to and fro, turning at walls, at edges and at the end of its range.
local bearers = require("scripts.bearers")
local creature = require("scripts.creatures.creature")

---@class Sootling: Creature
---@field speed number
---@field range number how far it strays from where it began
---@field heading number 1 for right, -1 for left
---@field wary boolean whether it has seen a hero
local sootling = creature.extend({ most_health = 2, speed = 1.8, range = 3.0, heading = -1, wary = false }, creature)

---Whether a wall or a drop is just ahead.
function sootling:is_stopped(mover)
    local ahead = self.node.world_position + itg.vec(0.7 * self.heading, 0.3, 0)
    return mover.on_wall and mover.wall_normal.x * self.heading < 0
        or mover.grounded and not itg.raycast(ahead, { 0, -1, 0 }, 1.4)
end

function sootling:sees_hero(within)
    local hero, way = bearers.near(self.node, within)
    return hero ~= nil and way.x * self.heading > 0 and math.abs(way.y) < 2
end

function sootling:patrol(mover)
    if self:is_stopped(mover) or (self.node.world_position.x - self.home.x) * self.heading > self.range then
        self.heading = -self.heading
    end
    mover.velocity = { self.heading * self.speed, mover.velocity.y, 0 }
end

function sootling:act()
    self:patrol(self.node.mover)
    self.wary = self:sees_hero(3.5)
end

return sootling
