local hero = { props = { speed = 2.0 } }

function hero:start()
    self.steps = self.steps or 0
end

function hero:update()
    local way = itg.input.value("move_x")
    self.node.position = self.node.position + itg.vec(way * self.speed / 64, 0)
    self.steps = self.steps + (way ~= 0 and 1 or 0)
end

function hero:exiting()
    print("walked " .. self.steps .. " steps to " .. self.node.position.x)
end

return hero
