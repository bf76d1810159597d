-- Where the replay of escape.lua ends.
local pilot = require("tests.support.pilot")

assert(assert(itg.find("player")).behaviour.escaped_in)
pilot.tap("again")
assert(assert(itg.find("player")).behaviour.cells == 0)
