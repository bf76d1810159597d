-- `integral test .` runs each script in this folder in a fresh game. A test passes if it reaches its end.
local hero = itg.find("player")
itg.step(60)
assert(hero.mover.grounded, "the hero should begin on the ground")
local start = hero.world_position

itg.input.set(1, "jump", 1)
itg.step(15)
assert(hero.world_position.y > start.y + 0.5, "holding jump should lift the hero")

itg.input.set(1, "jump", 0)
itg.step(120)
itg.expect_near(hero.world_position, start, 0.05, "where the hero lands")
