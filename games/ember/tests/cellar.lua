-- Goes down from the inn to the vault, which is a level of its own, and comes back.
local walker = require("tests.support.walker")

local function press_up()
    walker.stand(5)
    itg.input.set(1, "move_y", 1)
    walker.stand(30)
    itg.input.set(1, "move_y", 0)
end

local function stands_at(name)
    return math.abs(walker.body().world_position.x - walker.find(name).world_position.x) < 0.1
end

walker.appear(-119.5, 3)
walker.appear(-118.6, 6.2)
local found = itg.state.found
assert(found == 1 and walker.find("lever").behaviour.thrown)

walker.appear(walker.find("cellar door").world_position.x, 0)
press_up()
assert(itg.level() == "vault" and stands_at("way out"), "holding up does not lead straight back")

press_up()
assert(itg.level() == "dusk" and stands_at("cellar door"))

walker.appear(-119.5, 3)
assert(itg.state.found == found and walker.find("lever").behaviour.thrown, "the inn is as it was left")
