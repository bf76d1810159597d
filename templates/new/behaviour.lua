-- A behaviour. Its props show in the inspector, and all that it remembers is in `self`.
local behaviour = { props = { speed = 90.0 } }

function behaviour:start()
    self.age = 0
end

---@param dt number the length of a tick, in seconds
function behaviour:update(dt)
    self.age = self.age + dt
    self.node.angle = self.node.angle + self.speed * dt
end

return behaviour
