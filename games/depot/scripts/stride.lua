-- Swings each of a robot's arms against the leg on its side. The legs are the engine's: see the robot's `legs`.

---@class DepotStride: itg.Behaviour
---@field swing number degrees for each metre that a foot is ahead
local stride = { props = { swing = 70.0 } }

function stride:late_update()
    for _, side in ipairs({ "left", "right" }) do
        local foot, arm = assert(self.node:find(side .. " foot")), assert(self.node:find(side .. " arm"))
        arm.rotation = itg.turn(self.swing * self.node:to_local(foot.world_position).z, { 1, 0, 0 })
    end
end

return stride
