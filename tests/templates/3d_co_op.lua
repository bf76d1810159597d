-- A second player in the 3D template gets a view of their own, and neither steers the other's.
local first = assert(itg.find("player"))
local eye, orbit = assert(first:find("eye")), assert(itg.find("orbit"))

local function hold(player, action, ticks)
    itg.input.set(player, action, 1)
    itg.step(ticks)
    itg.input.set(player, action, 0)
    itg.step(15)
end

local function join(joined)
    itg.input.set_joined(2, joined)
    itg.step(3)
    return itg.find("player 2")
end

local function begin()
    local node = itg.spawn({ screen = true, script = { file = "engine/co_op.lua" } })
    itg.step(5)
    return node
end

local co_op = begin()
local second = assert(join(true))
assert(eye.camera.viewport == itg.rect(0, 0, 0.5, 1))
assert(assert(second:find("eye")).camera.viewport == itg.rect(0.5, 0, 0.5, 1))

local home = first.world_position
second:teleport(home + itg.vec(1, 0, 0))
hold(2, "look_x", 36)
hold(2, "move_y", 30)
hold(1, "move_y", 30)
assert(second.world_position:distance(home + itg.vec(3.5, 0, 0)) < 0.1, "the second turns, and walks that way")
assert(first.world_position:distance(home + itg.vec(0, 0, -2.5)) < 0.1, "the first has not turned")
assert(not join(false) and eye.camera.viewport == itg.rect(0, 0, 1, 1))

co_op:destroy()
eye.enabled, orbit.enabled = false, true
itg.step(1)
begin()
second = assert(join(true))
local own, other = assert(itg.find("camera of player 2")), assert(itg.find("camera of player"))
local yaw = other.orbit_camera.yaw
hold(2, "look_x", 36)
assert(own.orbit_camera.target == second and math.abs(own.orbit_camera.yaw - yaw) > 80)
assert(other.orbit_camera.target == first and other.orbit_camera.yaw == yaw)
