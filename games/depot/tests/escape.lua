-- Wins the game by real input, with the robots about: a crate, the ramp, the stairs, the lift and the shutter.
-- This also makes the replay of it:
--
--     integral script games/depot/tests/escape.lua games/depot --record games/depot/tests/win.replay
local pilot = require("tests.support.pilot")

itg.step(2)
local player = assert(itg.find("player"))
local hero = player.behaviour
local power_door = assert(itg.find("power door")).behaviour

local function below(name)
    return assert(itg.find(name)).world_position - itg.vec(0, 1.1, 0)
end

itg.input.set(1, "run", 1)
assert(not itg.find_path(player, { 12, 0, -3 }, { through = "door" }).complete, "the power room is locked")
assert(not itg.find_path(player, { 0, 0, 18 }, { through = "door" }).complete, "the shutter is down")

local crate, plate = assert(itg.find("spare crate")), assert(itg.find("plate"))
pilot.go(crate.world_position - itg.vec(1.5, 0.55, 0))
for _ = 1, 300 do
    if power_door.locked then
        pilot.head_for(plate.world_position, 0.5)
    end
end
assert(not power_door.locked, "a crate on the plate unlocks the door")

pilot.go(below("cold cell"))
pilot.go(below("high cell"))
assert(hero.cells == 2)

local lift, last_cell = assert(itg.find("lift")), below("power cell")
pilot.go(lift.world_position:with({ y = 0.1 }))
pilot.wait(260)
assert(player.world_position.y > 3.9 and itg.places.at(player.world_position) == lift, "the lift takes its rider up")
pilot.go(last_cell)
assert(hero.cells == 3 and not hero.escaped_in)
pilot.go(lift.world_position:with({ y = 4.1 }))
pilot.wait(260)

pilot.go(itg.vec(0, 0, 18))
assert(hero.escaped_in, "walking out of the dock wins")

local hash = itg.hash()
itg.rewind(500)
itg.step(500)
assert(itg.hash() == hash)
