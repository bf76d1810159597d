-- Build mode: placing a prop, dragging it by the gizmo, and scrapping it.
local pilot = require("tests.support.pilot")

local player, eye = assert(itg.find("player")), assert(itg.find("eye"))
itg.step(2)
pilot.tap("place_barrier")
local built = assert(itg.find("built"))
assert(#built:children() == 0, "nothing is placed outside build mode")

pilot.tap("build")
pilot.tap("place_barrier")
local barrier = built:children()[1]
local start = barrier.world_position
assert(not eye.camera.captures_mouse and start:distance(player.world_position + itg.vec(0, 0, -3.5)) < 0.05)
assert(#itg.find_path(player, start + itg.vec(0, 0, -1.5)) > 2, "paths go round it at once")

local grip = start + itg.vec(0.45, 0, 0)
itg.input.set_pointer(1, assert(itg.world_to_screen(grip)))
itg.step(1)
itg.input.set(1, "grab", 1)
itg.step(1)
itg.input.set_pointer(1, assert(itg.world_to_screen(grip + itg.vec(1, 0, 0))))
itg.step(1)
itg.input.set(1, "grab", 0)
itg.step(1)
assert(barrier.world_position:distance(start + itg.vec(1, 0, 0)) < 0.02, "the X arrow follows the pointer")

pilot.tap("scrap")
assert(not barrier.alive)
pilot.tap("build")
assert(eye.camera.captures_mouse)
