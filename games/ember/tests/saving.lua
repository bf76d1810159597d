-- A keeper talks, the map opens, and a brazier's save brings back what was found and opened.
local pilot = require("tests.support.pilot")
local walker = require("tests.support.walker")

walker.stand(30)
walker.walk(-138.8, 0)
assert(pilot.press_up(), "Old Wick has something to say")
assert(walker.body().mover.grounded)

itg.input.set(1, "map", 1)
walker.stand(2)
assert(itg.service("map"):is_open())
itg.service("map"):close()

itg.progress.grant("dash")
walker.appear(-129, -36)
walker.walk(-127.8, -36)
walker.appear(-178.8, -46)
local slot = itg.saves.list()[1]
assert(slot.summary:find("The cistern"), slot.summary)

itg.saves.new_game()
walker.stand(5)
assert(not itg.progress.has("dash") and walker.body().behaviour.most_health == 4)

assert(itg.saves.load())
walker.stand(90)
itg.expect_near(walker.body().world_position, { -178.8, -45.25 }, 0.2)
assert(itg.progress.has("dash") and walker.body().behaviour.health == 5 and not itg.find("vessel"))
assert(walker.find("brazier/fire").enabled)
