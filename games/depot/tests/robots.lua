-- Robots patrol, cannot see through walls, give chase up the stairs, and catch a player who stands still.
local player, robot = assert(itg.find("player")), assert(itg.find("aisle robot"))
local home, start = player.world_position, robot.world_position

local farthest, nearest_after = 0, math.huge
for _ = 1, 25 do
    itg.step(60)
    local distance = robot.world_position:distance(start)
    farthest = math.max(farthest, distance)
    nearest_after = farthest > 7 and math.min(nearest_after, distance) or nearest_after
    assert(robot.behaviour.mood == "patrol", "the dock is out of sight")
end
assert(nearest_after < 1, "it walks its beat and comes back")

player:teleport(robot:to_world({ 0, 0, -3 }))
itg.step(16)
assert(robot.behaviour.mood == "chase")

-- From the edge of the mezzanine, the player can be seen but reached only by the stairs.
robot.behaviour.sight = 30
robot:teleport({ 0, 0, -6 })
player:teleport({ 0, 3.6, -15 })
local highest = 0
for _ = 1, 900 do
    itg.step(1)
    for _, guard in ipairs(itg.nodes("mover")) do
        highest = guard ~= player and math.max(highest, guard.world_position.y) or highest
    end
end
assert(highest > 3.5, "it climbs the stairs")
assert(player.world_position:distance(home) < 0.1, "a player who is caught goes back to the dock")
