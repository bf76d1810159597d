-- Goes from one camera to the next: first person, orbit, flight. The camera enabled last is the one that shows, and
-- only that one is steered.

---@class Views: itg.Behaviour
---@field figure itg.Node what the hero looks like from outside
---@field orbit itg.Node
---@field flight itg.Node
local views = { props = { figure = itg.no_node, orbit = itg.no_node, flight = itg.no_node } }

function views:update()
    if not itg.input.pressed("view") then
        return
    end

    local last = itg.camera() or self.node
    self.flight.enabled = last == self.orbit
    self.orbit.enabled = last ~= self.orbit and last ~= self.flight
    self.figure.enabled = last ~= self.flight

    -- Each takes over from where the last was looking.
    local back = last.world_rotation * itg.vec(0, 0, 1)
    self.orbit.orbit_camera.yaw = math.deg(math.atan(back.x, back.z))
    self.flight.world_rotation = last.world_rotation
    self.flight:teleport(last.world_position)
end

return views
