-- Plays through the rope bridge, the crates, the pressure switch and the lift, to the third relic.
local walker = require("tests.support.walker")
local walk, jump, find = walker.walk, walker.jump, walker.find

walker.appear(110, 13)
walker.stand(60)
local body = walker.body()
walker.clear_creatures()

-- The bridge dips where the hero stands, and bears them across.
local plank = find("bridge/planks"):children()[4]
local unloaded = plank.world_position.y
walk(plank.world_position.x, unloaded - 0.1)
walker.stand(60)
assert(body.mover.ground.parent == plank.parent and plank.world_position.y < unloaded - 0.05, "the bridge gives")
walk(122, 13)

-- The switch opens the gate, but the gate drops faster than the hero can run to it.
local gate = find("portcullis")
local shut = gate.world_position.y
jump(127.5, 13)
walk(131, 13)
walker.stand(90)
assert(gate.world_position.y > shut + 2, "the hero's weight opens the gate")
for _ = 1, 120 do
    walker.steer_to(141)
end
assert(body.world_position.x < gate.world_position.x and gate.world_position.y < shut + 0.01, "it drops in time")

-- A crate that is lost comes back.
local spare = find("spare crate")
local home = spare.world_position
spare:teleport({ 116, 8, 0 })
walker.stand(240)
assert(spare.world_position:distance(home) < 1, "a lost crate returns")

-- A crate holds the switch down.
local crate = find("crate")
walk(127.5, 13)
jump(123, 13)
itg.input.set(1, "move_x", 1)
walker.wait_for("the crate to open the gate", function()
    return gate.world_position.y > shut + 2.5
end)
assert(math.abs(crate.world_position.x - find("plate").world_position.x) < 0.8, "the kerb stops it on the switch")
jump(134.5, 13)
walk(141.5, 13)
walker.stand(1)

-- The lift goes up to the third relic.
local cage = find("lift/cage")
walker.wait_for("the lift to come down", function()
    return cage.position.y < 0.05 and cage.body.velocity.y < 0
end)
walk(144.5, 13)
walker.stand(1)
walker.wait_for("the lift to go up", function()
    return cage.position.y > 7.95
end)
assert(body.mover.ground == cage, "the lift carries the hero")
jump(151.3, 21)
assert(itg.progress.has("glide"))

-- The doorway beside the relic leads back to the town.
walk(154, 21)
itg.input.set(1, "move_y", 1)
walker.stand(30)
assert(select(2, itg.places.at(body.world_position)) == "street" and body.mover.grounded)
