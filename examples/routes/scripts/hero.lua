-- Runs and jumps; and with `wings`, jumps again in the air. Try `integral routes examples/routes`: it finds that
-- the low door can be skipped with the wings, and that the pit has no way out without them.

---@class Winged: itg.Behaviour
---@field speed number
---@field jump_speed number
---@field spare boolean? a jump is left
local hero = { props = { speed = 6.0, jump_speed = 11.5 } }

function hero:update()
    local mover = self.node.mover
    local up = mover.velocity.y
    self.spare = mover.grounded or self.spare
    if itg.input.pressed("jump") and (mover.grounded or self.spare and itg.progress.has("wings")) then
        up, self.spare = self.jump_speed, mover.grounded
    end
    mover.velocity = { self.speed * itg.input.value("move_x"), up, 0 }
end

return hero
