-- Sight and paths, as scripts ask for them.
local function refuses(message, call, ...)
    local ok, problem = pcall(call, ...)
    assert(not ok and tostring(problem):find(message, 1, true), problem)
end

itg.spawn({ position = { 0, -0.5, 0 }, box_collider = { size = { 20, 1, 20 } } })
local wall = itg.edit.add({ position = { 0, 1.5, 0 }, box_collider = { size = { 8, 3, 0.2 } } })
local guard = itg.spawn({ position = { 0, 1, 5 }, capsule_collider = {}, mover = {} })
local eye = itg.spawn({ parent = guard, position = { 0, 0.5, 0.8 } })
local thief = itg.spawn({ position = { 0, 1, -5 }, capsule_collider = {}, mover = {} })

assert(not itg.line_of_sight(eye, thief))
assert(itg.line_of_sight({ 1, 1, 5 }, { 1, 1, 0.1 }), "a point on a wall is not hidden by it")
local path = assert(itg.find_path(guard, thief))
assert(path.complete and #path >= 3 and path.length > 13 and path.length < 14.2)
assert(path[1]:distance({ 0, 0, 5 }) < 1e-3 and path[#path]:distance({ 0, 0, -5 }) < 1e-3)
assert(math.abs(path[2].x) >= 4.3, "it keeps the guard's own radius from the wall")

itg.edit.set(wall, "box_collider.layer", "glass")
assert(itg.line_of_sight(eye, thief, { through = "glass" }), "neither's own body hides anything")
assert(not itg.line_of_sight(eye, thief, { through = { "glass" }, range = 10 }))
assert(itg.line_of_sight(eye, thief, { through = "glass", cone = 20, range = 11 }))
assert(not itg.line_of_sight(eye, thief, { through = "glass", cone = 170, facing = { 1, 0, 0 } }))
assert(#itg.find_path(guard, thief, { through = "glass" }) == 2)

itg.edit.set(wall, "box_collider.size", { 20, 3, 0.2 })
assert(not itg.find_path(guard, thief).complete)
itg.edit.undo()
assert(itg.find_path(guard, thief).length == path.length)

assert(itg.find_path({ 50, 0, 0 }, thief) == nil)
refuses("radius: it must be from", itg.find_path, guard, thief, { radius = 0 })
refuses("radius", itg.find_path, guard, thief, { radios = 1 })
refuses("through: expected a layer's name", itg.line_of_sight, guard, thief, { through = 3 })
