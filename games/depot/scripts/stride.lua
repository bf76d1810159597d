-- Swings the legs and arms below a robot's hip, in time with the ground that it covers.

---@class DepotStride: itg.Behaviour
---@field length number metres for a step with each leg
---@field phase number
---@field swing number from 0 when it stands to 1 when it walks
local stride = { props = { length = 1.5 } }

local ACROSS = { 1, 0, 0 }

function stride:start()
    self.phase, self.swing = 0, 0
end

function stride:bend(path, degrees)
    local joint = assert(self.node:find(path))
    joint.rotation = itg.turn(degrees, ACROSS)
end

function stride:update(dt)
    local speed = self.node.parent.mover.velocity:with({ y = 0 }):length()
    self.phase = (self.phase + speed * dt / self.length) % 1
    self.swing = self.swing + (math.min(speed, 1) - self.swing) * 8 * dt

    for i, side in ipairs({ "left", "right" }) do
        local angle = 2 * math.pi * (self.phase + i / 2)
        local lift = 14 + 24 * self.swing * math.max(0, math.cos(angle))
        local reach = 24 * self.swing * math.sin(angle)
        self:bend(side .. " thigh", lift + reach)
        self:bend(side .. " shin", -2 * lift)
        self:bend(side .. " foot", lift - reach)
        self:bend(side .. " arm", -reach)
    end
end

return stride
