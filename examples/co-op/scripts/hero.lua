-- Walks and stomps for whichever player it belongs to.
local hero = {}

local COLORS = { { 1, 0.35, 0.3 }, { 0.3, 0.45, 1 }, { 0.35, 0.9, 0.4 }, { 1, 0.85, 0.3 } }

function hero:start()
    self.node.brush.color = COLORS[self.node.player.number]
end

function hero:update(dt)
    local player, at = self.node.player.number, self.node.position
    local x, y = itg.input.value(player, "move_x"), itg.input.value(player, "move_y")
    self.node.position = { at.x + 6 * x * dt, at.y + 6 * y * dt }

    if itg.input.pressed(player, "stomp") then
        local camera = itg.find("camera of " .. self.node.name) or itg.camera()
        if camera then
            camera.camera:shake()
        end
        itg.input.rumble(player, 0.6)
    end
end

return hero
