local t = dofile("tests/runtime/script/support.lua")

-- Transforms and the tree.
local ship = itg.spawn({ name = "ship", position = { 10, 0 }, angle = 90, scale = 2 })
local mast = itg.spawn({ name = "mast", parent = ship, position = { 1, 0 } })
t.near(mast.world_position, { 10, 2 })
t.near(mast:to_local(mast:to_world({ 1, 2, 3 })), { 1, 2, 3 })
t.equal(itg.find("ship/mast"), mast)
t.equal(ship:find("mast"), mast)
t.equal(ship:children()[1], mast)
t.equal(({ [mast] = "found" })[itg.find("mast")], "found")
t.fails(function() ship.parent = mast end, "nodes_test.lua:")
mast.parent = nil
t.near(mast.position, { 10, 2 })
t.near(mast.angle, 90)
mast.rotation = { 0, 0, 0, 5 }
t.equal(mast.rotation, itg.quat())
mast.scale = { 3, 4 }
t.equal(mast.scale, itg.vec(3, 4, 1))
mast.name, mast.enabled = "pole", false
assert(itg.find("pole") == mast and not mast.active)

-- Components, also by their base type.
t.equal(ship.mover, nil)
ship.box_collider = { size = { 1, 2, 3 } }
local collider = ship:get("collider")
assert(collider == ship.box_collider and collider.type == "box_collider" and collider.node == ship)
collider.trigger, collider.friction, collider.layer = true, 0.25, "hull"
assert(collider.trigger and collider.friction == 0.25 and collider.layer == "hull")
t.equal(#itg.nodes("collider"), 1)
ship:remove("collider")
assert(not collider.alive and not ship.collider)
t.fails(function() return collider.size end, "no longer has this box_collider")

local brush = ship:add("brush", { points = { { 0, 0 }, itg.vec(1, 0), { 1, 1 } }, color = { 1, 0.5, 0 } })
t.equal(brush.points[3], itg.vec(1, 1))
t.equal(brush.color, itg.color(1, 0.5, 0, 1))
local camera = mast:add("camera")
camera.target = ship
t.equal(camera.target, ship)
camera.target = nil
t.equal(camera.target, nil)
local layer = mast:add("layer")
layer.sort, layer.parallax = "texture", 0.5
assert(layer.sort == "texture" and layer.parallax == itg.vec(0.5, 0.5))
mast.properties = { values = { b = { 1, 2.5 }, a = ship } }
assert(mast.properties.values.a == ship and mast.properties.values.b[2] == 2.5)

-- Mistakes name the field, suggest the nearest name, and change nothing.
local hash, nan, cycle = itg.hash(), 0 / 0, {}
cycle.again = cycle
t.fails(function() return ship.positon end, "did you mean 'position'")
t.fails(function() return ship:get("colider") end, "did you mean 'collider'")
t.fails(function() brush.colour = 1 end, "did you mean 'color'")
t.fails(function() return itg.spwan end, "did you mean 'spawn'")
t.fails(function() itg.spawn({ mover = { velocty = { 1, 0 } } }) end, "did you mean 'velocity'")
t.fails(function() itg.spawn({ sphere_collider = { radius = nan } }) end, "sphere_collider.radius", "finite")
t.fails(function() itg.spawn({ sphere_collider = { radius = -1 } }) end, "sphere_collider.radius")
t.fails(function() itg.spawn({ properties = { values = cycle } }) end, "contains itself")
t.fails(function() ship.position = { nan, 0 } end, "position")
t.fails(function() ship.position = "here" end, "position")
t.fails(function() ship.world_position = { 1e300, 0 } end, "finite")
t.fails(function() layer.sort = "textur" end, "layer.sort")
t.fails(function() ship.alive = false end, "read only")
t.equal(itg.hash(), hash)
t.fails(function() ship:add("mover").grounded = true end, "mover.grounded is read only")

-- The dead, and their return.
ship.mover = nil
itg.step(5)
itg.step(1)
ship:destroy()
ship:destroy()
assert(not ship.alive and ship.name == "ship")
t.fails(function() return ship.position end, "has been destroyed")
assert(itg.spawn({}) ~= ship)
itg.step(2)
itg.rewind(4)
assert(ship.alive and itg.find("ship") == ship and brush.alive)

-- Parts may be named in a description, as they may in an assignment.
local named = itg.edit.add({
    position = { x = 1, y = 2 },
    brush = { points = { { x = 0, y = 0 }, { x = 3, y = 0 }, { 0, 1 } }, color = { r = 1, g = 0.5, b = 0 } },
})
assert(named.position == itg.vec(1, 2) and named.brush.points[2].x == 3 and named.brush.color == itg.color(1, 0.5, 0))
itg.edit.set(named, "rotation", { x = 0, y = 0, z = 1, w = 1 })
t.near(named.angle, 90)
t.fails(function() itg.spawn({ position = { x = 1, z = 2 } }) end, "position", "found no 'y'")

-- Beside a shape, the fields of a bare collider are that shape's. A brush keeps its own.
local sensor = itg.spawn({ box_collider = { friction = 1 }, collider = { trigger = true, friction = 0 } })
assert(sensor.collider == sensor.box_collider and sensor.collider.trigger and sensor.collider.friction == 1)
local ledge = itg.spawn({ box_collider = {}, brush = { points = named.brush.points }, collider = { one_way = true } })
assert(ledge.collider.one_way and not ledge.box_collider.one_way)
