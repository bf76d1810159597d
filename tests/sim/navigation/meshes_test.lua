-- Paths over triangle meshes, as imported levels have: each must be found, and a real mover must get along it.
local function mesh()
    local points, triangles = {}, {}
    local function quad(...)
        local first = #points + 1
        table.move({ ... }, 1, 4, first, points)
        triangles[#triangles + 1] = { first, first + 1, first + 2 }
        triangles[#triangles + 1] = { first, first + 2, first + 3 }
    end
    return { points = points, triangles = triangles }, quad
end

local function walk(from, to, radius)
    local capsule = { radius = radius, height = 1.8, offset = { 0, 0.9, 0 } }
    local walker = itg.spawn({ position = from, capsule_collider = capsule, mover = {} })
    local path = assert(itg.find_path(walker, to))
    assert(path.complete, ("no path for a radius of %g"):format(radius))

    for _ = 1, math.floor(path.length * 20) + 60 do
        local way = ((path[1] or walker.position) - walker.position):with({ y = 0 })
        if way:length() < 0.1 then
            table.remove(path, 1)
        end
        walker.mover.velocity = (way:normalized() * 4):with({ y = math.min(walker.mover.velocity.y, 0) })
        itg.step(1)
    end
    assert(walker.position:distance(to) < 0.3, ("radius %g stopped at %s"):format(radius, walker.position))
    walker:destroy()
end

-- A spiral staircase of bare treads and risers, which passes over itself.
local stairs, add_to_stairs = mesh()
local function on_spiral(step, reach, level)
    return itg.turn(step * 9, { 0, 1, 0 }) * itg.vec(reach, level * 0.18, 0)
end
add_to_stairs({ -6, 0, -6 }, { 6, 0, -6 }, { 6, 0, 6 }, { -6, 0, 6 })
for i = 1, 60 do
    local last = i == 60 and i + 6 or i + 1
    add_to_stairs(on_spiral(i, 1.5, i - 1), on_spiral(i, 4, i - 1), on_spiral(i, 4, i), on_spiral(i, 1.5, i))
    add_to_stairs(on_spiral(i, 1.5, i), on_spiral(i, 4, i), on_spiral(last, 4, i), on_spiral(last, 1.5, i))
end
local tower = itg.spawn({ mesh_collider = stairs })
for _, radius in ipairs({ 0.2, 0.35, 0.5 }) do
    walk(itg.vec(0, 0, 0), on_spiral(63, 2.5, 60), radius)
end
walk(on_spiral(63, 2.5, 60), itg.vec(0, 0, 0), 0.4)
tower:destroy()

-- Hills, some of which are too steep.
local hills, add_to_hills = mesh()
local function ground(x, z)
    return itg.vec(x, 2.6 * math.sin(x * 0.5) * math.sin(z * 0.4), z)
end
for x = -14, 13 do
    for z = -14, 13 do
        add_to_hills(ground(x, z), ground(x + 1, z), ground(x + 1, z + 1), ground(x, z + 1))
    end
end
itg.spawn({ mesh_collider = hills })
walk(ground(-12, -8) + itg.vec(0, 0.1, 0), ground(9, 12), 0.4)
walk(ground(3, -12) + itg.vec(0, 0.1, 0), ground(-3, 4), 0.3)
