-- Collision through the calls that scripts use.

local function near(value, expected)
  assert(math.abs(value - expected) < 1e-3, ("%g is not %g"):format(value, expected))
end

local function refuses(message, call, ...)
  local ok, problem = pcall(call, ...)
  assert(not ok and tostring(problem):find(message, 1, true), problem)
end

local floor = itg.spawn { position = { 0, -0.5 }, box_collider = { size = { 40, 1, 4 }, layer = "ground" } }
local ball = itg.spawn { position = { 0, 3 }, sphere_collider = { radius = 1 } }
local zone = itg.spawn { position = { 5, 1 }, box_collider = { size = 2, trigger = true } }

-- Queries need no tick.
local distance, normal, on_floor, on_ball = itg.distance(floor, ball)
near(distance, 2)
near(normal.y, 1)
near(on_floor.y, 0)
near(on_ball.y, 2)

local down = { 0, -1 }
assert(itg.raycast({ 0, 9 }, down, 100).node == ball)
near(itg.raycast({ 0, 9 }, down, math.huge, { ignore = ball }).distance, 9)
assert(itg.raycast({ 0, 9 }, down, nil, { layers = { "water", "ground" } }).node == floor)
assert(itg.raycast({ 0, 9 }, down, nil, { layers = "default" }).node == ball)
assert(itg.raycast({ 0, 9 }, down, nil, { layers = {} }) == nil)
assert(itg.raycast({ 0, 9 }, down, 4.9) == nil)
assert(itg.raycast({ 5, 9 }, down, 100, { triggers = true }).node == zone)

near(itg.shapecast({ position = { 9, 5 }, size = { 2, 2, 2 }, angle = 45 }, down).distance, 5 - math.sqrt(2))
near(itg.closest_point({ 4, 3 }, 9, { ignore = floor }).point.x, 1)
local touched = itg.overlap { position = { 0, 1 }, radius = 1.5 }
assert(#touched == 2 and touched[1] == floor and touched[2] == ball)

refuses("direction", itg.raycast, { 0, 0 }, { 0, 0 }, 1)
refuses("length", itg.raycast, { 0, 0 }, down, 0 / 0)
refuses("did you mean 'layers'", itg.raycast, { 0, 0 }, down, 1, { layer = "ground" })
refuses("radius", itg.overlap, { radius = -1 })
refuses("no active collider", itg.distance, floor, itg.spawn { name = "empty" })
refuses("size", itg.spawn, { box_collider = { size = { 1, 0 / 0, 1 } } })

-- A mover walks through the trigger.
local hero = itg.spawn { position = { 2, 0.5 }, box_collider = {}, mover = { velocity = { 6, 0 } } }
local log = {}
for _ = 1, 60 do
  itg.step(1)
  for _, contact in ipairs(itg.contacts()) do
    if contact.phase ~= "stay" then
      assert(contact.b == hero and contact.trigger == (contact.a == zone))
      log[#log + 1] = contact.phase .. (contact.a == zone and " zone" or " floor")
    end
  end
end
assert(table.concat(log, ", ") == "enter floor, enter zone, exit zone")
assert(hero.mover.grounded and hero.mover.ground == floor)
near(hero.position.x, 8)

-- What is ignored is part of history.
for _, ignore in ipairs {
  function() itg.ignore_pair(hero, floor) end,
  function() itg.ignore_layers("default", "ground") end,
} do
  itg.step(1)
  ignore()
  itg.step(30)
  assert(hero.position.y < 0)
  local hash = itg.hash()
  itg.rewind(20)
  itg.step(20)
  assert(itg.hash() == hash)
  itg.rewind(31)
  itg.step(5)
  assert(hero.mover.grounded)
end

for i = 1, 100 do
  itg.spawn { position = { i, 50 }, box_collider = {} }
end
assert(#itg.overlap { position = { 50, 50 }, size = { 200, 1, 1 } } == 100)
