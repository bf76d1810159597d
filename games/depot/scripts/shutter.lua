-- The way out. Each power cell lights one of its lamps, and the last rolls it up. Its trigger lies in the yard beyond.

---@class DepotShutter: itg.Behaviour
local shutter = {}

function shutter:cell_taken(count)
    local lamps = assert(self.node:find("lamps")):children()
    lamps[math.min(count, #lamps)].surface.emissive = { 0.3, 1, 0.55 }

    if count < #lamps then
        itg.broadcast("announce", ("That is %d of %d power cells."):format(count, #lamps))
    elseif count == #lamps then
        local curtain = assert(self.node:find("curtain"))
        self:tween(curtain, { position = curtain.position + itg.vec(0, 3.4, 0) }, 4, "in_out_sine")
        self:tween(self.node.parent.environment, { sunlight = 1, fog_color = { 1, 0.66, 0.42 } }, 2)
        itg.broadcast("announce", "The shutter has power. Get back to the dock!")
    end
end

function shutter:collision_enter(other)
    if other.name == "player" then
        other:send("escape")
    end
end

return shutter
