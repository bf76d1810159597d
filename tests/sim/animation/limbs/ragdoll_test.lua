-- A ragdoll starts from the pose and its speed, lies down in one piece, and gives the pose back.
itg.spawn({ position = { 0, -0.5 }, box_collider = { size = { 60, 1, 60 } } })

local function bone(parent, x, y, z, limit)
  return itg.spawn({ parent = parent, position = { x, y, z }, bone_limit = limit })
end

local function fall(plane, facing)
  local actor = itg.spawn({ position = { 0, 0.9 }, capsule_collider = { radius = 0.3, height = 1.8 }, mover = {} })
  local rig = itg.spawn({ parent = actor, scale = { facing, 1, 1 } })
  local hips = itg.spawn({ parent = rig, position = { 0, 0.15 }, ragdoll = { plane = plane } })
  local head = bone(bone(bone(hips, 0, 0.1, 0), 0, 0.35, 0), 0, 0.25, 0)
  local knees, ends = {}, { head }
  for i, side in ipairs({ -0.12, 0.12 }) do
    local thigh = bone(hips, 0, -0.05, side)
    knees[i] = bone(thigh, 0, -0.42, 0, { min = -120, max = 0 })
    thigh.angle, knees[i].angle = 25 * i, -30
    ends[#ends + 1] = bone(knees[i], 0, -0.42, 0)
  end

  actor.mover.velocity = { 3 * facing, 0, 0 }
  itg.step(20)
  local posed = head.world_position - actor.world_position
  hips.ragdoll.active = true
  itg.step(1)
  assert((head.world_position - actor.world_position - posed):length() < 0.001, "it starts from the pose")
  assert(math.abs(hips.ragdoll:part(head).body.velocity.x - 3 * facing) < 0.05, "and at its speed")
  actor.mover.velocity = { 0, 0, 0 }

  local hashes = {}
  for i = 1, 240 do
    itg.step(1)
    hashes[i] = itg.hash()
    for _, knee in ipairs(knees) do
      assert(knee.angle < 6 and knee.angle > -126, "a knee bent to " .. knee.angle)
    end
  end
  assert((hips.world_position.x - actor.position.x) * facing > 0.5, "it was thrown forward")
  for _, node in ipairs(ends) do
    local y = node.world_position.y
    assert(y > 0 and y < 0.6, "an end lies at " .. y)
  end
  itg.rewind(200)
  itg.step(200)
  assert(itg.hash() == hashes[240])

  local body, last = hips.ragdoll:part(), head.world_position
  hips.ragdoll.active = false
  actor.position = { hips.world_position.x, 0.9, hips.world_position.z }
  for _ = 1, 30 do
    itg.step(1)
    assert((head.world_position - last):length() < 0.2, "it gets up smoothly")
    last = head.world_position
  end
  assert(not body.alive and not hips.ragdoll:part())
  assert((head.world_position - actor.world_position - posed):length() < 0.001)

  hips.ragdoll.active = true
  itg.step(2)
  body = hips.ragdoll:part()
  actor:destroy()
  itg.step(1)
  assert(not body.alive, "the bodies go with their owner")
end

fall(true, 1)
fall(true, -1)
fall(false, 1)
fall(false, -1)
