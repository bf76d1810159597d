-- Rooted to the spot. It swells, and lobs a spore at the nearest hero.
local bearers = require("scripts.bearers")
local creature = require("scripts.creatures.creature")

---@class Puffcap: Creature
---@field range number
---@field interval number seconds between spores
---@field swelling number seconds since the last
local puffcap = creature.extend({ weight = 0.0, range = 10.0, interval = 2.4, swelling = 1.0 }, creature)

local GRAVITY, FLIGHT, MOUTH = 14, 1.2, itg.vec(0, 0.8, 0)

function puffcap:act(dt)
    local hero, way = bearers.near(self.node, self.range)
    self.swelling = hero and self.swelling + dt or math.max(self.swelling - dt, 0)
    if self.swelling > self.interval then
        local velocity = (way - MOUTH) / FLIGHT + itg.vec(0, GRAVITY * FLIGHT / 2, 0)
        creature.spit(self.node.world_position + MOUTH, velocity, GRAVITY)
        self.swelling = 0
    end

    local full = (self.swelling / self.interval) ^ 4
    self.look.scale = self.look.scale:lerp(itg.vec(1 + 0.35 * full, 1 - 0.2 * full, 1), 0.3)
    self.look.surface.glow = 0.6 + 2 * full
end

return puffcap
