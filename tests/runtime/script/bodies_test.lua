-- Bodies and joints through the calls that scripts use.

local function near(value, expected)
  assert(math.abs(value - expected) < 1e-3, ("%g is not %g"):format(value, expected))
end

local function refuses(message, call)
  local ok, problem = pcall(call)
  assert(not ok and tostring(problem):find(message, 1, true), problem)
end

local crate = itg.spawn { position = { 0, 10 }, box_collider = { size = 1 }, body = { density = 6, gravity_scale = 0 } }
local body = crate.body
near(body:total_mass(), 6)
near(body:centre_of_mass().y, 10)

-- Its inertia is 1 about every axis.
body:apply_impulse({ 6, 0 }, { 0, 9.5 })
near(body.velocity.x, 1)
near(body.angular_velocity.z, math.deg(3))
near(body:velocity_at({ 0, 9 }).x, 4)
body:apply_angular_impulse(-3)
body:apply_impulse { -6, 0 }
near(body.angular_velocity.z, 0)

body:apply_force { 0, 360 }
body:apply_torque { 60, 0, 0 }
itg.step(2)
near(body.velocity.y, 1)
near(body.angular_velocity.x, math.deg(1))

-- A push between ticks is part of history.
body:apply_force({ 100, 0 }, { 0, 11 })
itg.step(10)
local hash = itg.hash()
itg.rewind(5)
itg.step(5)
assert(itg.hash() == hash)

refuses("body.mass", function() body.mass = 0 / 0 end)
refuses("finite", function() body:apply_impulse { 1 / 0, 0 } end)
refuses("sleeping", function() body.sleeping = true end)

-- A lamp on a chain falls asleep, and wakes when it is asked to.
local hook = itg.spawn { position = { 20, 0 } }
local lamp = itg.spawn { position = { 20, -2 }, body = {}, distance_joint = { other = hook } }
itg.step(60)
near(lamp:get("joint").position, 2)
assert(lamp.body.sleeping)
lamp.body:wake()
assert(not lamp.body.sleeping)
