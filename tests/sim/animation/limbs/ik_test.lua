-- `ik` and `look_at`, as a game uses them.
local function near(node, x, y, z)
  local miss = (node.world_position - itg.vec(x, y, z or 0)):length()
  assert(miss < 0.001, ("%s is at %s"):format(node.name, node.world_position))
end

local function leg(knee, foot)
  local parts = { actor = itg.spawn({}), target = itg.spawn({ position = { 1.2, 0 } }) }
  parts.hip = itg.spawn({ name = "hip", parent = parts.actor })
  parts.knee = itg.spawn({ name = "knee", parent = parts.hip, position = knee })
  parts.foot = itg.spawn({ name = "foot", parent = parts.knee, position = foot, ik = { target = parts.target } })
  return parts
end

-- Mirroring the actor and the target mirrors the leg, whichever node carries the mirror.
for _, start in ipairs({ { { 0.6, 0.8 }, { 0.6, -0.8 } }, { { 1, 0 }, { 1, 0 } }, { { 0, 1 }, { 1, 0 } } }) do
  for _, mirrored in ipairs({ "actor", "hip" }) do
    local it = leg(start[1], start[2])
    itg.step(1)
    near(it.foot, 1.2, 0)
    near(it.knee, 0.6, 0.8)
    it[mirrored].scale, it.target.position = { -1, 1, 1 }, { -1.2, 0 }
    itg.step(1)
    near(it.foot, -1.2, 0)
    near(it.knee, -0.6, 0.8)
  end
end

-- A pole picks the side, in the plane and out of it.
local it = leg({ 0.6, 0.8 }, { 0.6, -0.8 })
local pole = itg.spawn({ position = { 0.3, -5 } })
it.foot.ik.pole = pole
itg.step(1)
near(it.knee, 0.6, -0.8)
assert(it.hip.rotation.x == 0 and it.hip.rotation.y == 0, "a drawing is not turned over")
pole.position = { 0, 0, 3 }
itg.step(1)
near(it.knee, 0.6, 0, 0.8)

-- A target that goes round and round leaves no twist behind.
local before = it.hip.rotation
for i = 1, 200 do
  it.target.position = { math.cos(i / 9), math.sin(i / 5), math.sin(i / 7) }
  itg.step(1)
  near(it.foot, math.cos(i / 9), math.sin(i / 5), math.sin(i / 7))
end
it.target.position = { 1.2, 0, 0 }
itg.step(1)
local after = it.hip.rotation
assert(after.x == before.x and after.y == before.y and after.z == before.z)

-- Half the weight is half the turn, however long it lasts, and none gives the pose back.
it = leg({ 1, 0 }, { 1, 0 })
it.target.position, it.foot.ik.weight = { 0, 5 }, 0.5
itg.step(30)
near(it.foot, math.sqrt(2), math.sqrt(2))
it.foot.ik.weight = 0
itg.step(1)
near(it.foot, 2, 0)

-- More bones than ancestors, and a target that is gone.
it.foot.ik.weight, it.foot.ik.bones = 1, 9
itg.step(1)
near(it.foot, 0, 2)
it.target:destroy()
itg.step(1)
near(it.foot, 2, 0)

-- A head turns at its own speed, no farther than it may, under a mirror too.
local bird = itg.spawn({ position = { 0, 4 } })
local neck = itg.spawn({ scale = { -1, 1, 1 } })
local head = itg.spawn({ parent = neck, look_at = { target = bird, max_angle = 60, speed = 120 } })
local nose = itg.spawn({ name = "nose", parent = head, position = { 1, 0 } })
itg.step(15)
near(nose, -math.sqrt(0.75), 0.5)
itg.step(60)
near(nose, -0.5, math.sqrt(0.75))
bird.position = { -4, 0, 3 }
itg.step(60)
near(nose, -0.8, 0, 0.6)

assert(not pcall(itg.spawn, { bone_limit = { min = 20, max = 10 } }))
