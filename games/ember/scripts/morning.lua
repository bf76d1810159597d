-- The morning sky, which fades in over the dusk once the beacon burns.
local morning = {}

local SECONDS = 6

function morning:update(dt)
    local sprite = self.node.sprite
    if itg.state.won and sprite.tint.a < 1 then
        sprite.visible, sprite.tint = true, sprite.tint:with({ a = math.min(1, sprite.tint.a + dt / SECONDS) })
    end
end

return morning
