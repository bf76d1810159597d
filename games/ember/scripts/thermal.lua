-- A column of warm air, as large as its trigger. The hero does the rest.
local thermal = {}

function thermal:collision_enter(other)
    if other.player then
        other.behaviour.thermal = self.node
    end
end

function thermal:collision_exit(other)
    if other.alive and other.player and other.behaviour.thermal == self.node then
        other.behaviour.thermal = nil
    end
end

return thermal
