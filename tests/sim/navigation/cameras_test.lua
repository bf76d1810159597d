-- The first-person, flight and orbit cameras, and switching between them.
local function near(a, b, tolerance)
    assert(a:distance(b) <= (tolerance or 1e-3), tostring(a) .. " is not " .. tostring(itg.vec(0, 0, 0) + b))
end

local function facing(node)
    return node.world_rotation * itg.vec(0, 0, -1)
end

local function hold(actions, ticks)
    for name, value in pairs(actions) do
        itg.input.set(1, name, value)
    end
    itg.step(ticks)
    for name in pairs(actions) do
        itg.input.set(1, name, 0)
    end
end

local actions = {}
for _, name in ipairs({ "move_x", "move_y", "look_x", "look_y", "rise", "roll", "zoom" }) do
    actions[name] = { "key:a" }
end
itg.edit.set_setting("actions", actions)
itg.spawn({ position = { 0, -0.5, 0 }, box_collider = { size = { 40, 1, 40 } } })
local hero = itg.spawn({ position = { 0, 1, 0 }, capsule_collider = {}, mover = {} })
local eye = itg.spawn({ parent = hero, camera = { fov = 70 }, first_person_camera = { turn_speed = 90 } })

-- First person: the body turns, the eye tilts, and it never tips over.
hold({ look_x = 1 }, 60)
near(facing(hero), { 1, 0, 0 })
hold({ look_y = 1 }, 200)
near(facing(eye), { math.cos(math.rad(89)), math.sin(math.rad(89)), 0 })
near(facing(hero), { 1, 0, 0 })
hold({ look_x = 0.7, look_y = -0.4 }, 3000)
assert(math.abs((eye.world_rotation * itg.vec(1, 0, 0)).y) < 1e-3, "the horizon stays level")

-- Flight: it loops right over, and turns about its own axes even straight up.
local before = hero.rotation
local flyer = itg.spawn({
    position = { 0, 10, 0 },
    camera = { fov = 70 },
    flight_camera = { turn_speed = 90, speed = 5, smoothing = 0 },
})
hold({ look_y = 1 }, 60)
near(facing(flyer), { 0, 1, 0 })
hold({ look_x = 1 }, 60)
near(facing(flyer), { 1, 0, 0 })
hold({ roll = 1 }, 60)
near(flyer.rotation * itg.vec(0, 1, 0), { 0, -1, 0 })
hold({ move_y = 1 }, 60)
hold({ rise = 1 }, 60)
near(flyer.position, { 5, 5, 0 })
assert(hero.rotation == before, "a camera that does not show is not steered")

flyer.sphere_collider = { radius = 0.5 }
flyer.mover = { gravity_scale = 0 }
hold({ rise = 1 }, 120)
near(flyer.position, { 5, 0.5, 0 }, 0.01)
hold({ rise = -1 }, 60)
near(flyer.position, { 5, 5.5, 0 }, 0.01)
flyer:destroy()

-- Orbit: a wall pulls it in within the tick, and it eases out again.
local orbit = itg.spawn({ camera = { fov = 60 }, orbit_camera = { target = hero, pitch = 0, turn_speed = 90 } })
itg.step(1)
near(orbit.position, { 0, 1, 6 })
hold({ look_x = 1 }, 60)
near(orbit.position, { -6, 1, 0 })
near(facing(orbit), { 1, 0, 0 })

local wall = itg.spawn({ position = { -3.5, 1, 0 }, box_collider = { size = { 1, 8, 8 } } })
itg.step(1)
near(orbit.position, { -2.8, 1, 0 }, 0.01)
wall:destroy()
itg.step(5)
assert(orbit.position.x < -3 and orbit.position.x > -5)
itg.step(180)
near(orbit.position, { -6, 1, 0 })
hold({ zoom = 1 }, 60)
near(orbit.position, { -1, 1, 0 })
hold({ zoom = -1, look_y = 1 }, 60)
assert(orbit.position.y > 0.19, "it stays above the floor")

local hash = itg.hash()
itg.rewind(100)
itg.step(100)
assert(itg.hash() == hash)

orbit.enabled = false
hold({ look_x = 1 }, 10)
assert(itg.camera() == eye and hero.rotation ~= before)
