-- Feet find the ground and stay there.
local SOLE, ANKLE = 0.24, 0.08

local function ground(points, more)
  local node = { brush = { points = points, depth = 6 } }
  for key, value in pairs(more or {}) do
    node[key] = value
  end
  return itg.spawn(node)
end

-- Each scene has a place of its own along Z.
local lane = 0
local function slope(degrees)
  local rise = 12 * math.tan(math.rad(degrees))
  lane = lane + 10
  return ground({ { -12, -rise }, { -12, -9 }, { 12, -9 }, { 12, rise } }, { position = { 0, 0, lane } })
end

local function leg(hips, name, side)
  local thigh = itg.spawn({ name = name, parent = hips, position = { 0, 0, side } })
  local shin = itg.spawn({ name = "shin", parent = thigh, position = { 0.1, -0.42 } })
  local foot = { heel = { -0.06, -ANKLE, 0 }, toe = { SOLE - 0.06, -ANKLE, 0 } }
  return itg.spawn({ name = "foot", parent = shin, position = { -0.1, -0.42 }, foot = foot })
end

local function biped(options)
  local body = itg.spawn({
    position = { options.x or 0, (options.y or 0) + 1, lane },
    capsule_collider = { radius = 0.25, height = 1.6 },
    mover = { plane = options.plane },
  })
  local rig = itg.spawn({
    parent = body,
    position = { 0, -0.8 },
    scale = options.scale,
    rotation = options.rotation,
    legs = { gait = options.gait, plane = options.plane },
  })
  local hips = itg.spawn({ name = "hips", parent = rig, position = { 0, 0.84 + ANKLE } })
  local head = itg.spawn({ name = "head", parent = hips, position = { 0, 0.6 } })
  local feet = { leg(hips, "left", -0.1), leg(hips, "right", 0.1) }
  itg.step(40)
  return { body = body, rig = rig, hips = hips, head = head, feet = feet }
end

local function sole(foot)
  return foot:to_world(foot.foot.heel), foot:to_world(foot.foot.toe)
end

local function height_over_ground(it, point)
  local hit = itg.raycast(point + itg.vec(0, 0.3, 0), { 0, -1, 0 }, 2, { ignore = it.body })
  return hit.distance - 0.3
end

-- Walks, and returns the most that a planted sole slid or left the ground, how many steps it took, and how the hips
-- and feet moved. `under` is the node that the ground moves with.
local function walk(it, velocity, ticks, under)
  local seen, planted = { slide = 0, gap = 0, steps = 0, jolt = 0, sunk = 0, lean = 0 }, {}
  local level = it.hips.world_position.y
  for _ = 1, ticks do
    it.body.mover.velocity = { velocity[1], 0, velocity[3] or 0 }
    if it.pose then
      it.pose()
    end
    itg.step(1)
    seen.jolt, level = math.max(seen.jolt, math.abs(it.hips.world_position.y - level)), it.hips.world_position.y
    seen.lean = seen.lean + (it.head.world_position.x - it.hips.world_position.x) / ticks
    for i, foot in ipairs(it.feet) do
      local ends = { sole(foot) }
      for k, point in ipairs(ends) do
        local gap = height_over_ground(it, point)
        seen.sunk = math.max(seen.sunk, -gap)
        seen.gap = math.max(seen.gap, foot.foot.planted and math.abs(gap) or 0)
        ends[k] = under and under:to_local(point) or point
      end
      if foot.foot.planted and planted[i] then
        seen.slide = math.max(seen.slide, (ends[1] - planted[i][1]):length(), (ends[2] - planted[i][2]):length())
      elseif foot.foot.planted then
        seen.steps = seen.steps + 1
      end
      planted[i] = foot.foot.planted and (planted[i] or ends) or nil
    end
  end
  return seen
end

local function check(name, seen, least_steps)
  local report = ("%s: slid %.4f, gap %.4f, sunk %.4f, jolt %.3f, %d steps"):format(name, seen.slide, seen.gap,
    seen.sunk,
    seen.jolt, seen.steps)
  assert(seen.slide < 0.01 and seen.gap < 0.03 and seen.sunk < 0.03, report)
  assert(seen.steps >= least_steps and seen.jolt < 0.08, report)
end

-- A walk as a clip would pose it. It knows nothing of the ground, and its pace is a little off.
local function animate(it)
  local time = 0
  it.pose = function()
    time = time + it.rig.legs.cadence / 60
    it.hips.position = { 0, 0.86 }
    for i, foot in ipairs(it.feet) do
      local phase = (time + i / 2) % 1
      local swing = math.max(0, (phase - 0.6) / 0.4)
      local x = phase < 0.6 and 0.33 - 1.1 * phase or -0.33 * math.cos(swing * math.pi)
      local y = -0.78 + 0.13 * math.sin(swing * math.pi)
      local rest = math.atan(0.1, 0.42)
      local bend = math.acos(math.sqrt(x * x + y * y) / 2 / math.sqrt(0.1 ^ 2 + 0.42 ^ 2)) - rest
      local shin, thigh = foot.parent, foot.parent.parent
      thigh.angle, shin.angle = math.deg(math.atan(x, -y) + bend), math.deg(-2 * bend)
      foot.angle = -thigh.angle - shin.angle
    end
  end
end

-- Standing on a slope, facing down it and then up it.
for _, gait in ipairs({ "clip", "procedural" }) do
  slope(20)
  local it = biped({ gait = gait, plane = true })
  for _, facing in ipairs({ -1, 1 }) do
    it.rig.scale = { facing, 1, 1 }
    itg.step(2)
    assert(it.feet[1].foot.planted and it.feet[2].foot.planted)
    check("standing", walk(it, { 0 }, 30), 2)
  end
end

-- Walking, in 2D and in 3D, with a clip and without.
for _, gait in ipairs({ "clip", "procedural" }) do
  for _, plane in ipairs({ true, false }) do
    local seen = {}
    for _, degrees in ipairs({ 0, 20, -20 }) do
      slope(degrees)
      local it = biped({ gait = gait, plane = plane })
      if gait == "clip" then
        animate(it)
        walk(it, { 1.2 }, 30)
      end
      seen[degrees] = walk(it, { 1.2 }, 300)
      check(("%s at %d"):format(gait, degrees), seen[degrees], 9)
      it.body:destroy()
    end
    assert(seen[20].steps > seen[0].steps, "steps are shorter uphill")
    assert(seen[20].lean > 0.05 and seen[-20].lean < -0.05 and math.abs(seen[0].lean) < 0.001)
  end
end

-- Mirrored, and across a slope in 3D.
slope(20)
check("mirrored", walk(biped({ gait = "procedural", plane = true, scale = { -1, 1, 1 } }), { -2 }, 200), 9)
slope(20)
check("across", walk(biped({ gait = "procedural", rotation = { 0, 0.7071068, 0, 0.7071068 } }), { 0, 0, -1 }, 150), 5)

-- Stairs, up and then down. The collider jumps at each one, and the hips do not.
for _, gait in ipairs({ "clip", "procedural" }) do
  lane = lane + 10
  itg.spawn({ position = { 0, -0.5, lane }, box_collider = { size = { 30, 1, 4 } } })
  for i = 1, 8 do
    itg.spawn({ position = { 5 + 0.34 * i, 0.17 * i - 0.085, lane }, box_collider = { size = { 8, 0.17, 4 } } })
  end
  local it = biped({ gait = gait })
  if gait == "clip" then
    animate(it)
    walk(it, { 1.1 }, 30)
  end
  check("upstairs", walk(it, { 1.1 }, 270), 9)
  assert(it.body.position.y > 2.1)
  it.rig.rotation = { 0, 1, 0, 0 }
  walk(it, { -1.1 }, 40)
  check("downstairs", walk(it, { -1.1 }, 270), 9)
  assert(it.body.position.y < 0.85)
end

-- A platform that slides, rises and turns carries the feet along, and they take no steps for that.
lane = lane + 20
local platform = itg.spawn({ position = { 0, -0.25, lane }, box_collider = { size = { 9, 0.5, 9 } },
  body = { kinematic = true } })
local rider = biped({ gait = "procedural" })
platform.body.velocity, platform.body.angular_velocity = { 2, 0.5, 0 }, { 0, 10, 0 }
local carried = walk(rider, { 0 }, 90, platform)
check("carried", carried, 2)
assert(carried.steps == 2)
check("on a platform", walk(rider, { 1 }, 120, platform), 5)

-- A jump takes the feet along, and the ground's going leaves nothing behind.
rider.body.mover.velocity = { 0, 5, 0 }
itg.step(25)
assert(not rider.feet[1].foot.planted and math.abs(rider.rig:to_local(sole(rider.feet[1])).y) < 0.01)
platform:destroy()
itg.step(60)
assert(math.abs(rider.rig:to_local(sole(rider.feet[2])).y) < 0.01)

-- A rewound walk repeats.
slope(10)
local it, hashes = biped({ gait = "procedural" }), {}
it.body.mover.velocity = { 1.5, 0, 0.3 }
for i = 1, 90 do
  itg.step(1)
  hashes[i] = itg.hash()
end
itg.rewind(70)
for i = 21, 90 do
  itg.step(1)
  assert(itg.hash() == hashes[i])
end
