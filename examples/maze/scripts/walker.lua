-- Click anywhere to walk there; the beacon is red while it can see the walker. The right button turns the view.
local walker = { props = { speed = 4.0 } }

function walker:start()
    itg.show_navigation(self.node)
    self:go(itg.vec(0, 2, -6))
end

function walker:go(goal)
    self.path = itg.find_path(self.node, goal) or {}
end

function walker:update()
    itg.camera().camera.captures_mouse = itg.input.down("turn")
    local hit = itg.input.pressed("go") and itg.raycast(itg.screen_ray(itg.input.pointer()))
    if hit then
        self:go(hit.point)
    end

    local way = ((self.path[1] or self.node.position) - self.node.position):with({ y = 0 })
    if self.path[1] and way:length() < 0.1 then
        table.remove(self.path, 1)
    end
    self.node.mover.velocity = (way:normalized() * self.speed):with({ y = self.node.mover.velocity.y })

    local beacon = assert(itg.find("beacon"))
    beacon.model.color = itg.line_of_sight(beacon, self.node) and { 1, 0.2, 0.15 } or { 0.3, 0.9, 0.4 }
end

return walker
