-- The second jump may be fetched before the dash, and the heath is open after either order.
local chapters = require("tests.support.chapters")
local pilot = require("tests.support.pilot")

for _, name in ipairs({ "flicker", "back_to_town", "flare", "to_the_cave" }) do
    chapters[name]()
end
pilot.go({ -53, 2.1 }, { -38, 0 }, { -20, 0 }, { -4, 0 })
itg.expect_equal(itg.progress.held(), { "town_gate", "double_jump", "dash" })
