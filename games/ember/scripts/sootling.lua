-- Walks to and fro, turning at walls, at edges and at the end of its range. It stings, unless it is landed on.
local effects = require("scripts.effects")

---@class Sootling: itg.Behaviour
---@field speed number
---@field range number how far it strays from where it began
---@field home number
---@field heading number 1 for right, -1 for left
---@field look itg.Node
local sootling = { props = { speed = 1.8, range = 3.0, heading = -1 } }

function sootling:start()
    self.home = self.node.position.x
    self.look = assert(self.node:find("look"))
end

function sootling:must_turn(mover)
    local blocked = mover.on_wall and mover.wall_normal.x * self.heading < 0
    if blocked or (self.node.position.x - self.home) * self.heading > self.range then
        return true
    end

    local ahead = self.node.world_position + itg.vec(0.7 * self.heading, 0.3, 0)
    return mover.grounded and not itg.raycast(ahead, { 0, -1, 0 }, 1.4)
end

function sootling:update()
    local mover = self.node.mover
    if self:must_turn(mover) then
        self.heading = -self.heading
    end
    mover.velocity = { self.heading * self.speed, mover.velocity.y, 0 }

    local hero = itg.service("hero")
    if hero and itg.distance(self.node, hero.node) < 0.05 then
        self:meet(hero)
    end
end

---@param hero Bearer
function sootling:meet(hero)
    local here = self.node.world_position
    if hero.node.mover.velocity.y < 0 and hero.node.world_position.y > here.y + 0.5 then
        hero:bounce()
        effects.burst(here, effects.FUNGUS)
        self.look.behaviour:squash()
        self.node:destroy()
    else
        hero:stung(here)
    end
end

return sootling
