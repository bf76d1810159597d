-- A pendulum that the wind pushes.

---@class Swing: itg.Behaviour
---@field speed number degrees a second
local swing = {}

local SPRING, DRAG, SAIL = 14, 0.7, 30

function swing:start()
    self.speed = 0
end

function swing:update(dt)
    local push = SAIL * itg.wind(self.node.world_position).x
    self.speed = self.speed + (push - SPRING * self.node.angle - DRAG * self.speed) * dt
    self.node.angle = self.node.angle + self.speed * dt
end

return swing
