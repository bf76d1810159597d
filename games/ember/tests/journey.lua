-- Plays from the mouth of the cave to the rope bridge with real input, so that no edit to the level can make it unwinnable.
local walker = require("tests.support.walker")
local walk, jump, steer_to = walker.walk, walker.jump, walker.steer_to
local body = walker.body()

walker.appear(-2.4, 0)
walker.stand(60)
local hero = body.behaviour

-- Walking into a sootling stings, and landing on one is the end of it.
local sootling = walker.find("sootlings/sootling")
walk(8, 1.1)
while hero.health == hero.most_health do
    steer_to(sootling.position.x)
    assert(itg.tick() < 700, "the sootling never stung")
end
itg.step(30)
itg.input.set(1, "move_x", 0)
body:teleport(sootling.position + itg.vec(0, 1.6, 0))
itg.step(20)
assert(not sootling.alive and hero.health == hero.most_health - 1)

-- The rest is about the ground.
hero.timers.grace = 1000

walk(15, 1.5)
jump(20, 1)
walk(34.4, 1)
jump(39.4, 2)
walk(40.4, 2)
jump(44.6, 1)
assert(hero.health == hero.most_health, "a brazier heals")

body:teleport({ 42, -1 })
itg.step(90)
assert(math.abs(body.position.x - 44.6) < 0.1, "a fall ends at the last brazier")

walk(66, 1)
jump(66, 4)
jump(63, 7)
walk(64.5, 7)
jump(67, 10)
walk(89, 11.5)
jump(93.6, 12)
walk(94.6, 12)
jump(98.5, 12)

-- The crag is too tall for one jump.
assert(not pcall(jump, 104, 17.9))
itg.progress.grant("double_jump")
walk(101, 12)
itg.input.set(1, "jump", 1)
itg.step(24)
jump(104, 17.9)
walk(108, 13)

assert(itg.state.found >= 5 and itg.find("sparks/spark"), "some sparks are on the way, and some are not")
