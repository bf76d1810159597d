-- Holding R runs the last five seconds backwards, for everything but the hero.
local hero = { props = { speed = 5.0, jump_speed = 7.0 } }

function hero:start()
    self.rewound = 0
    itg.keep_past(300)
end

function hero:update()
    local mover = self.node.mover
    local jumps = mover.grounded and itg.input.pressed("jump")
    mover.velocity = { itg.input.value("move_x") * self.speed, jumps and self.jump_speed or mover.velocity.y, 0 }

    if itg.input.down("rewind") then
        self.rewound = self.rewound + math.min(2, itg.past_ticks())
        itg.turn_back(2, { self.node })
    end
end

return hero
