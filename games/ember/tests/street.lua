-- Walks from the street, through the inn and the town gate, to the far end of the cave.
local walker = require("tests.support.walker")
local walk, jump, stand, find = walker.walk, walker.jump, walker.stand, walker.find
local body = walker.body()

local function is_loaded(sector)
    for _, name in ipairs(itg.places.loaded()) do
        if name == sector then
            return true
        end
    end
    return false
end

local function whereabouts()
    local room, _, zone = itg.places.at(body.world_position)
    return ("%s/%s"):format(zone, room and room.name)
end

stand(5)
assert(whereabouts() == "town/street" and not is_loaded("cave"))

-- Behind the town, birds fly and rocks fall.
local bird, rock = find("bird"), find("rockfall/rock")
local perch, ledge = bird.position, rock.position
stand(180)
assert(bird.position.x > perch.x + 1 and rock.position.y < ledge.y - 0.5)

-- The inn's front fades as the hero goes in.
local inn = find("street/inn")
assert(inn.room.presence == 0)
walk(-119, 0)
stand(40)
assert(whereabouts() == "town/inn" and inn.room.presence == 1 and itg.places.indoors(body.world_position))

-- The gate is shut until the lever in the attic is thrown.
assert(find("town gate").world_position.y == 0)
jump(-119, 3)
jump(-119, 6.2)
assert(whereabouts() == "town/attic")
itg.input.set(1, "move_y", -1)
walk(-114, 0)
itg.input.set(1, "move_y", 0)
walk(-78.8, 0)

-- Only the lantern lights this part of the cave.
local nook = itg.vec(-67, 2, 0)
local unlit = itg.brightness(nook)
walker.clear_creatures()
walk(-68, 0.8)
assert(whereabouts() == "underground/cave")
assert(itg.brightness(nook) > 10 * unlit)

walk(-60.8, -0.3)
jump(-56, 0)
jump(-53, 2.1)
walk(-20, 0)
stand(70)
assert(not is_loaded("street") and is_loaded("meadow"))

-- Soot stops up the way out, and only a dash clears it.
local function charge()
    itg.input.set(1, "move_x", 1)
    itg.step(20)
    itg.input.set(1, "dash", 1)
    itg.step(20)
    itg.input.set(1, "dash", 0)
end

charge()
assert(body.position.x < -18 and find("soot"))
itg.progress.grant("dash")
charge()
assert(body.position.x > -17 and not itg.find("soot"))

-- Back in the town, the gate is still up, and the spark on the inn's gallery is still gone.
local found = itg.state.found
walker.appear(-119.5, 3)
assert(find("town gate").world_position.y > 2.5 and find("lever").behaviour.thrown)
assert(found > 0 and itg.state.found == found)
assert(#itg.places.seen() >= 4)
