-- A swing wounds the dummy once and throws it back, and the spikes send the knight home.
local knight, dummy = assert(itg.find("player")), assert(itg.find("dummy"))
itg.input.set(1, "move_x", 1)
itg.step(15)
itg.input.set(1, "move_x", 0)
itg.input.set(1, "attack", 1)
itg.step(60)
assert(dummy.behaviour.health == 2 and dummy.position.x > 3.5)

knight.behaviour.health = 1
knight:teleport({ -7, 0.75 })
itg.step(90)
assert(knight.behaviour.health == 3 and math.abs(knight.position.x) < 0.1)
