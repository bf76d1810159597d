-- A robot walks up the warehouse's stairs and down again. Its feet lie on the treads, and do not slide.
local stairs, robot = assert(itg.find("stairs")), assert(itg.find("aisle robot"))
local bottom, top = stairs:to_world({ 0, -1.8, 3.8 }), stairs:to_world({ 0, 1.8, -3.8 })
robot:remove("script")

local planted, treads, count = {}, {}, 0
local function watch(foot)
    if not foot.foot.planted then
        planted[foot.name] = nil
        return
    end

    local sole = { foot:to_world(foot.foot.heel), foot:to_world(foot.foot.toe) }
    planted[foot.name] = planted[foot.name] or sole
    local nearest = math.huge
    for i, point in ipairs(sole) do
        local slid = point:distance(planted[foot.name][i])
        assert(slid < 0.01, ("%s slid %.3f m at %s"):format(foot.name, slid, point))
        local gap = itg.raycast(point + itg.vec(0, 0.3, 0), { 0, -1, 0 }, 9, { ignore = robot }).distance - 0.3
        assert(gap > -0.03, ("%s is %.3f m into the stairs at %s"):format(foot.name, -gap, point))
        nearest = math.min(nearest, gap)
    end
    assert(nearest < 0.03, ("%s floats at %s"):format(foot.name, sole[1]))

    local tread = math.floor(sole[1].y * 20 + 0.5)
    count, treads[tread] = count + (treads[tread] and 0 or 1), true
end

local function walk(from, to, speed)
    local way = (to - from):with({ y = 0 })
    robot:teleport(from)
    robot.rotation = itg.turn(math.deg(math.atan(-way.x, -way.z)), { 0, 1, 0 })
    robot.mover.velocity = { 0, 0, 0 }
    itg.step(30)

    planted, treads, count = {}, {}, 0
    for _ = 1, math.floor(way:length() / speed * 60) do
        robot.mover.velocity = (way:normalized() * speed):with({ y = robot.mover.velocity.y })
        itg.step(1)
        watch(robot:find("left foot"))
        watch(robot:find("right foot"))
    end
    assert(robot.world_position:distance(to) < 0.5, "it got to " .. tostring(robot.world_position))
    assert(count >= 8, ("it stood on %d treads"):format(count))
end

for _, speed in ipairs({ 1.2, 3 }) do
    walk(bottom, top, speed)
    walk(top, bottom, speed)
end
