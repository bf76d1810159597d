-- A weighing plate that unlocks a door for good once a crate is on it.

---@class DepotPlate: itg.Behaviour
---@field door itg.Node
local plate = { props = { door = itg.no_node } }

function plate:collision_enter(other)
    if not self.door.behaviour.locked then
        return
    end

    if other.body then
        self.door.behaviour:set_locked(false)
        self.node.surface.emissive = { 0.25, 1, 0.45 }
        itg.play_sound("sounds/lever.wav", { at = self.node })
        itg.broadcast("announce", "The power room is unlocked.")
    elseif other.name == "player" then
        itg.broadcast("announce", "This plate wants something heavier. Push a crate on to it.")
    end
end

return plate
