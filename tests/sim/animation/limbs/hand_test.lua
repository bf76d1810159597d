-- A hand takes a wall or a ledge, keeps its place there, and lets go.
local function near(node, x, y)
  assert((node.world_position - itg.vec(x, y, 0)):length() < 0.002, tostring(node.world_position))
end

for _, facing in ipairs({ 1, -1 }) do
  local wall = itg.spawn({ position = { 1.5 * facing, 0 }, box_collider = { size = { 1, 6, 1 } } })
  local chest = itg.spawn({ scale = { facing, 1, 1 } })
  local shoulder = itg.spawn({ parent = chest })
  local elbow = itg.spawn({ parent = shoulder, position = { 0, -0.3 } })
  local wrist = itg.spawn({ parent = elbow, position = { 0, -0.3 }, hand = { palm = 0.05 } })
  itg.step(20)
  assert(wrist.hand.holds == "nothing")
  near(wrist, 0, -0.6)

  chest.position = { 0.6 * facing, 0 }
  itg.step(20)
  assert(wrist.hand.holds == "wall" and elbow.world_position.y < -0.1)
  near(wrist, 0.95 * facing, 0)

  chest.position, wall.position = { 0.7 * facing, -0.1 }, { 1.5 * facing, 0.1 }
  itg.step(1)
  near(wrist, 0.95 * facing, 0.1)

  -- Near the top, it takes the edge instead.
  chest.position = { 0.7 * facing, 2.8 }
  itg.step(30)
  assert(wrist.hand.holds == "ledge")
  near(wrist, 1.024 * facing, 3.15)

  wall:destroy()
  itg.step(20)
  assert(wrist.hand.holds == "nothing")
  near(wrist, 0.7 * facing, 2.2)
  chest:destroy()
end
