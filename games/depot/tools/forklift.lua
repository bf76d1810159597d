-- Models the forklift out of bevelled boxes and wheels, as an OBJ file to import. From the engine's folder:
--
--     build/integral script games/depot/tools/forklift.lua
--     build/integral import forklift.obj games/depot
--
-- The level that the import also makes is not kept.
local MATERIALS = {
    { "paint", "0.95 0.5 0.03", 120 },
    { "frame", "0.03 0.035 0.045", 60 },
    { "rubber", "0.015 0.015 0.015", 4 },
    { "steel", "0.35 0.37 0.4", 200 },
}

local lines = { "mtllib forklift.mtl", "o forklift" }

---Adds a face of a convex solid about `centre`, wound so that it looks outwards.
local function face(centre, corners)
    local normal = (corners[2] - corners[1]):cross(corners[3] - corners[1]):normalized()
    local outwards = normal:dot(corners[1]) > 0
    local indices = {}
    for i, corner in ipairs(corners) do
        lines[#lines + 1] = ("v %.4f %.4f %.4f"):format((centre + corner):unpack())
        indices[i] = (outwards and i - #corners - 1 or -i) .. "//-1"
    end
    lines[#lines + 1] = ("vn %.4f %.4f %.4f"):format((normal * (outwards and 1 or -1)):unpack())
    lines[#lines + 1] = "f " .. table.concat(indices, " ")
end

---Joins rings of corners into a closed, convex solid.
local function loft(material, centre, rings)
    lines[#lines + 1] = "usemtl " .. material
    face(centre, rings[1])
    face(centre, rings[#rings])
    for r = 2, #rings do
        for i = 1, #rings[r] do
            local j = i % #rings[r] + 1
            face(centre, { rings[r - 1][i], rings[r - 1][j], rings[r][j], rings[r][i] })
        end
    end
end

---`lean` is in degrees, backwards.
local function box(material, centre, size, bevel, lean)
    local turn = itg.turn(lean or 0, { 1, 0, 0 })
    local function ring(y, inset)
        local x, z, cut = size[1] / 2 - inset, size[3] / 2 - inset, bevel - inset / 2
        local corners = {}
        for _, side in ipairs({ 1, -1 }) do
            for _, at in ipairs({ { x, z - cut }, { x - cut, z }, { cut - x, z }, { -x, z - cut } }) do
                corners[#corners + 1] = turn * itg.vec(at[1] * side, y, at[2] * side)
            end
        end
        return corners
    end

    local y = size[2] / 2
    local rings = { ring(-y, bevel), ring(bevel - y, 0), ring(y - bevel, 0), ring(y, bevel) }
    loft(material, itg.vec(table.unpack(centre)), rings)
end

local function wheel(material, centre, radius, width)
    local function ring(x, reach)
        local corners = {}
        for i = 1, 20 do
            corners[i] = itg.turn(18 * i, { 1, 0, 0 }) * itg.vec(x * width, reach * radius, 0)
        end
        return corners
    end
    loft(material, itg.vec(table.unpack(centre)), { ring(-0.5, 0.85), ring(-0.3, 1), ring(0.3, 1), ring(0.5, 0.85) })
end

box("paint", { 0, 0.52, 0.15 }, { 1.06, 0.62, 1.9 }, 0.08)
box("paint", { 0, 0.85, 0.82 }, { 1.14, 0.75, 0.75 }, 0.18)
box("frame", { 0, 0.98, -0.6 }, { 0.8, 0.45, 0.22 }, 0.05, 15)
box("rubber", { 0, 0.9, 0.15 }, { 0.55, 0.16, 0.5 }, 0.05)
box("rubber", { 0, 1.22, 0.42 }, { 0.55, 0.6, 0.13 }, 0.05, 10)
box("paint", { 0, 2.1, 0.08 }, { 1.1, 0.08, 1.3 }, 0.03)
for _, y in ipairs({ 0.3, 0.8, 2.35 }) do
    box("frame", { 0, y, -1 }, { 0.95, 0.1, 0.1 }, 0.015)
end

for _, side in ipairs({ -1, 1 }) do
    for _, axle in ipairs({ { -0.5, 0.36 }, { 0.75, 0.28 } }) do
        wheel("rubber", { 0.53 * side, axle[2], axle[1] }, axle[2], 0.26)
        wheel("steel", { 0.55 * side, axle[2], axle[1] }, axle[2] / 2, 0.26)
    end
    box("frame", { 0.49 * side, 1.45, -0.6 }, { 0.07, 1.3, 0.07 }, 0.015, 9)
    box("frame", { 0.49 * side, 1.62, 0.66 }, { 0.07, 0.95, 0.07 }, 0.015)
    box("frame", { 0.36 * side, 1.27, -0.92 }, { 0.11, 2.3, 0.15 }, 0.015)
    box("steel", { 0.26 * side, 0.46, -1.08 }, { 0.12, 0.84, 0.05 }, 0.01)
    box("steel", { 0.26 * side, 0.05, -1.6 }, { 0.12, 0.05, 1.05 }, 0.01)
end

local obj = assert(io.open("forklift.obj", "w"))
obj:write(table.concat(lines, "\n"), "\n")
obj:close()

local mtl = assert(io.open("forklift.mtl", "w"))
for _, material in ipairs(MATERIALS) do
    mtl:write(("newmtl %s\nKd %s\nNs %d\n"):format(table.unpack(material)))
end
mtl:close()
