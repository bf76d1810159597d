-- Runs right whatever its player does, and heeds every kind of input, so that any that is lost shows in the hash.
local runner = { props = { player = 1 } }

function runner:update()
    local mover, player = self.node.mover, self.player
    local jumps = mover.grounded and itg.input.pressed(player, "jump")
    mover.velocity = { 7 + 2 * itg.input.value(player, "move_x"), jumps and 4 or mover.velocity.y, 0 }
    self.pointed = (self.pointed or 0) + itg.input.pointer(player).x
    self.typed = (self.typed or "") .. itg.input.text(player)
    self.luck = itg.random()
    if jumps then
        print("player " .. player .. " jumps at " .. itg.tick())
    end
end

function runner:sector_enter(_, sector)
    print("player " .. self.player .. " enters " .. sector)
end

return runner
