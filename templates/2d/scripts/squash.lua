-- Gives life to the look of the mover above it: turns it the way it goes, stretches it in the air, squashes it on
-- landing.

---@class Squash: itg.Behaviour
---@field facing number 1 for right, -1 for left
---@field stretch number height as a share of the usual
---@field fall number how fast it was falling a tick ago
local squash = {}

function squash:start()
    self.facing, self.stretch, self.fall = 1, 1, 0
end

function squash:late_update(dt)
    local mover = self.node.parent.mover
    local velocity = mover.velocity
    if math.abs(velocity.x) > 0.1 then
        self.facing = velocity.x > 0 and 1 or -1
    end

    if mover.grounded and self.fall > 4 then
        self.stretch = math.max(0.7, 1 - self.fall / 60)
    end
    self.fall = mover.grounded and 0 or -velocity.y

    local goal = mover.grounded and 1 or 1 + math.min(math.abs(velocity.y) / 100, 0.2)
    self.stretch = self.stretch + (goal - self.stretch) * math.min(14 * dt, 1)
    self.node.scale = { self.facing / self.stretch, self.stretch, 1 }
end

return squash
