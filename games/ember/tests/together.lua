-- Four play at once: each by their own input, through doors together, and back from the dead beside a friend.
local walker = require("tests.support.walker")
walker.stand(5)
for player = 2, 4 do
    itg.input.set_joined(player, true)
end
walker.stand(10)
local bodies = itg.places.players()
assert(#bodies == 4)
local first, third = walker.body(), walker.find("player 3")

local x = first.world_position.x
itg.input.set(3, "move_x", 1)
itg.input.set(3, "attack", 1)
walker.stand(40)
itg.input.set(3, "move_x", 0)
assert(first.world_position.x == x and third.world_position.x > x + 3)
assert(first.behaviour.health == 4, "a staff passes through friends")

for _, body in ipairs(bodies) do
    body:teleport({ body == third and -120.5 or -124, 0.8 })
end
walker.stand(20)
itg.input.set(3, "move_y", 1)
walker.stand(60)
for _, body in ipairs(bodies) do
    assert(select(2, itg.places.at(body.world_position)) == "vault", "one opens a door for all")
end

walker.walk(-117, -46)
third.behaviour:die()
walker.stand(90)
assert(third.behaviour.health == 4 and third.world_position:distance(first.world_position) < 4)

itg.progress.reach(walker.find("vessel"), third)
for _, body in ipairs(bodies) do
    assert(body.behaviour.most_health == 5, "a vessel is everyone's")
end

itg.input.set_joined(3, false)
walker.stand(10)
assert(#itg.places.players() == 3)
