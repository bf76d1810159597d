-- Heeds every kind of input, so that a replay that loses any of it diverges.
local tuning = require("tuning")

local walker = {}

function walker:update()
    local mover = self.node.mover
    local jumps = mover.grounded and itg.input.pressed("jump")
    mover.velocity = { itg.input.value("move_x") * tuning.pace, jumps and 5 or mover.velocity.y, 0 }
    self.second = { itg.input.joined(2), itg.input.value(2, "move_x"), itg.input.pointer(2), itg.input.text(2) }
    self.luck = itg.random()
end

return walker
