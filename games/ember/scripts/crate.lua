-- A crate that is pushed off a cliff comes back, so that no puzzle can be spoiled.
local effects = require("scripts.effects")

---@class Crate: itg.Behaviour
---@field home itg.Vector
local crate = {}

local LOST = 15 -- metres below its home

function crate:start()
    self.home = self.node.world_position
end

function crate:update()
    if self.node.world_position.y < self.home.y - LOST then
        self.node:teleport(self.home + itg.vec(0, 3, 0))
        self.node.angle = 0
        self.node.body.velocity, self.node.body.angular_velocity = { 0, 0, 0 }, { 0, 0, 0 }
        effects.burst(self.node.world_position, effects.GOLD)
    end
end

return crate
