-- A power cell, which turns in the air until the player takes it.

---@class DepotCell: itg.Behaviour
local cell = {}

function cell:update()
    local look = assert(self.node:find("look"))
    look.position = { 0, 0.06 * math.sin(itg.time() * 2), 0 }
    look.rotation = itg.turn(itg.time() * 70, { 0, 1, 0 }) * itg.turn(18)
end

function cell:collision_enter(other)
    if other.name == "player" then
        other:send("take_cell")
        self.node:destroy()
    end
end

return cell
