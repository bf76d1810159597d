-- Spring bones trail behind motion, stream in the wind, settle, and rewind.
local air = itg.spawn({ wind = { velocity = { 0, 0, 0 }, gusts = 0 } }).wind
local owner = itg.spawn({ position = { 0, 5 } })
local top = itg.spawn({ parent = owner, spring_bone = { frequency = 1 } })
local tip = top
for _ = 1, 4 do
  tip = itg.spawn({ parent = tip, position = { 0, -0.25 } })
end
local function offset()
  return tip.world_position - owner.world_position
end

itg.step(60)
assert((offset() - itg.vec(0, -1, 0)):length() < 0.001, "at rest it keeps its pose")

for _ = 1, 30 do
  owner.position = owner.position + itg.vec(0.08, 0, 0)
  itg.step(1)
end
assert(offset().x < -0.3 and offset().z == 0, "it trails, in its plane: " .. tostring(offset()))
itg.step(600)
assert((offset() - itg.vec(0, -1, 0)):length() < 0.001, "it settles")

owner.position = { 300, 5 }
itg.step(1)
assert(offset().y < -0.999, "a teleport does not whip it")

air.velocity = { 0, 0, 6 }
itg.step(120)
assert(offset().z > 0.4, "the wind takes it")
local hashes = {}
for i = 1, 40 do
  itg.step(1)
  hashes[i] = itg.hash()
end
itg.rewind(40)
for i = 1, 40 do
  itg.step(1)
  assert(itg.hash() == hashes[i])
end

-- It lies on the ground instead of hanging through it.
air.velocity = { 1, 0, 0 }
itg.spawn({ position = { 300, 3 }, box_collider = { size = { 9, 1, 9 } } })
top.spring_bone.radius, top.spring_bone.frequency = 0.05, 0
for _ = 1, 120 do
  owner.position = owner.position + itg.vec(0, -0.01, 0)
  itg.step(1)
end
assert(tip.world_position.y > 3.52, tostring(tip.world_position))

-- The stiffest spring stays sane.
top.spring_bone.radius, top.spring_bone.frequency = 0, 100
itg.step(60)
assert((offset() - itg.vec(0, -1, 0)):length() < 0.01)
