-- Builds a character's picture, prefab and clips. It faces right, and is measured in centimetres from the ground
-- between its feet, with y up. A centimetre is a pixel.
local Picture = require("art.source.picture")
local json = require("art.source.characters.json")

---@class Rig
---@field top? string a creature's own node, above its look
---@field name string
---@field nodes table<string, table>
---@field bones table<string, table>
---@field parts { picture: Picture, left: integer, top: integer, z: number }[]
---@field count integer
---@field atlas Picture
---@field shelf { x: integer, y: integer, height: integer }
---@field look string the id of the node that the bones hang from
local Rig = {}
Rig.__index = Rig

local GAP = 2 -- pixels between parts in the atlas

---@return Rig
function Rig.new(name, width, height)
    local rig = { name = name, nodes = {}, bones = {}, parts = {}, count = 0, atlas = Picture.new(width, height) }
    rig.shelf = { x = 0, y = 0, height = 0 }
    return setmetatable(rig, Rig)
end

---Adds a node. Its id comes from its name, so it is the same each time.
function Rig:node(name, parent, node)
    local hash = 0x3c79ac492ba7b653
    for _, byte in ipairs({ (self.name .. "/" .. name):byte(1, -1) }) do
        hash = (hash ~ byte ~ hash >> 31) * 0x2545f4914f6cdd1d
    end
    local id = ("%016x"):format(hash >> 1)
    self.count = self.count + 1
    node.name, node.parent, node.order = name, parent, self.count
    self.nodes[id] = node
    return id
end

---@param parent? string another bone
function Rig:bone(name, parent, x, y, components)
    local above, node = self.bones[parent], components or {}
    node.position = { (x - (above and above.x or 0)) / 100, (y - (above and above.y or 0)) / 100, node.z or 0 }
    node.z = nil
    local bone = { x = x, y = y, path = above and above.path .. "/" .. name or name, rest = node.position }
    bone.id = self:node(name, above and above.id or self.look, node)
    self.bones[name] = bone
    if above and not above.child then
        above.child = bone
    end
end

---A line of bones named "NAME", "NAME 2"... Returns the names of all but the last, which marks its end.
function Rig:chain(name, parent, points, components)
    local names = {}
    for i = 1, #points // 2 do
        names[i] = i == 1 and name or name .. " " .. i
        self:bone(names[i], names[i - 1] or parent, points[2 * i - 1], points[2 * i], i == 1 and components or nil)
    end
    names[#names] = nil
    return names
end

local function distance_to(bone, x, y)
    local tip = bone.child or bone
    local dx, dy = tip.x - bone.x, tip.y - bone.y
    local along = math.max(0, math.min(1, ((x - bone.x) * dx + (y - bone.y) * dy) / (dx * dx + dy * dy + 1e-9)))
    return math.sqrt((x - bone.x - dx * along) ^ 2 + (y - bone.y - dy * along) ^ 2)
end

function Rig:weigh(names, x, y)
    local shares, total, weights = {}, 0, {}
    for i, name in ipairs(names) do
        shares[i] = (distance_to(self.bones[name], x, y) + 1) ^ -4
        total = total + shares[i]
    end
    for i, name in ipairs(names) do
        weights[self.bones[name].path] = shares[i] / total > 0.04
            and math.floor(shares[i] / total * 100 + 0.5) / 100 or nil
    end
    return weights
end

function Rig:shelve(picture)
    local shelf = self.shelf
    if shelf.x + picture.width > self.atlas.width then
        shelf.x, shelf.y, shelf.height = 0, shelf.y + shelf.height + GAP, 0
    end
    assert(shelf.y + picture.height <= self.atlas.height, "the atlas is full")
    local left = shelf.x
    self.atlas:paste(picture, left, shelf.y)
    shelf.x, shelf.height = left + picture.width + GAP, math.max(shelf.height, picture.height)
    return left, shelf.y
end

local function is_painted(picture, left, top, right, bottom)
    for y = math.floor(top) - 1, math.ceil(bottom) do
        for x = math.floor(left) - 1, math.ceil(right) do
            if picture:alpha(x, y) > 0.02 then
                return true
            end
        end
    end
    return false
end

---@class RigPart
---@field box integer[] left, bottom, right and top
---@field cells? integer[] how many across and down its mesh has; one, if it does not bend
---@field bones string[]
---@field z number
---@field paint fun(picture: Picture, at: fun(points: number[]): number[]): Picture? `at` takes centimetres to pixels
---@field outline? number[] x, y, x, y...: a fan about the box's middle, instead of cells
---@field components? table

-- Calls face(x, y, x, y, x, y) for each triangle, in pixels.
local function triangulate(part, picture, at, face)
    local ring = part.outline and at(part.outline)
    for i = 1, ring and #ring or 0, 2 do
        face(picture.width / 2, picture.height / 2, ring[i], ring[i + 1], ring[(i + 1) % #ring + 1],
            ring[(i + 2) % #ring + 1])
    end

    local columns, rows = table.unpack(ring and { 0, 0 } or part.cells or { 1, 1 })
    for cell = 0, columns * rows - 1 do
        local column, row = cell % columns, cell // columns
        local left, right = picture.width * column / columns, picture.width * (column + 1) / columns
        local top, bottom = picture.height * row / rows, picture.height * (row + 1) / rows
        if is_painted(picture, left, top, right, bottom) then
            face(left, top, left, bottom, right, bottom)
            face(left, top, right, bottom, right, top)
        end
    end
end

---Paints a part, and adds it as a skinned mesh.
---@param part RigPart
function Rig:part(name, part)
    local left, bottom, right, top = table.unpack(part.box)
    local function at(points)
        local pixels = {}
        for i = 1, #points, 2 do
            pixels[i], pixels[i + 1] = points[i] - left, top - points[i + 1]
        end
        return pixels
    end
    local picture = Picture.new(right - left, top - bottom)
    picture = part.paint(picture, at) or picture
    local u, v = self:shelve(picture)
    table.insert(self.parts, { picture = picture, left = left, top = top, z = part.z })

    local vertices, weights, faces, ids, bones = {}, {}, {}, {}, {}
    local function vertex(x, y)
        local key = x .. " " .. y
        if not ids[key] then
            local id, uv = #vertices + 1, { (u + x) / self.atlas.width, (v + y) / self.atlas.height }
            ids[key], vertices[id] = id, { id = id, position = { (left + x) / 100, (top - y) / 100 }, uv = uv }
            weights[id] = { id = id, weights = self:weigh(part.bones, left + x, top - y) }
        end
        return ids[key]
    end
    triangulate(part, picture, at, function(x1, y1, x2, y2, x3, y3)
        faces[#faces + 1] = { id = #faces + 1, corners = { vertex(x1, y1), vertex(x2, y2), vertex(x3, y3) } }
    end)
    for i, bone in ipairs(part.bones) do
        bones[i] = { path = self.bones[bone].path,
            position = { self.bones[bone].x / 100, self.bones[bone].y / 100, -part.z } }
    end

    local node = part.components or {}
    node.position, node.surface = { 0, 0, part.z }, node.surface or { lit = false }
    node.brush = { texture = "art/" .. self.name .. ".png", solid = false, casts_shadow = false }
    node.brush.mesh = { vertices = vertices, faces = faces }
    node.skin = { skeleton = "..", bones = bones, weights = #bones > 1 and { vertices = weights } or nil }
    self:node(name .. " mesh", self.look, node)
end

---Adds to a pose the angles of a leg whose foot is `ahead` of its rest, `lifted`, and pitched about its heel or toe.
---The pose's `hips` and "hips at" must be set already.
function Rig:step(pose, side, ahead, lifted, pitch)
    local hips, thigh, shin, foot = self.bones.hips, self.bones[side .. " thigh"], self.bones[side .. " shin"],
        self.bones[side .. " foot"]
    local function turned(x, y, degrees)
        local cos, sin = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
        return x * cos - y * sin, x * sin + y * cos
    end

    local pivot = 100 * self.nodes[foot.id].foot[pitch > 0 and "heel" or "toe"][1]
    local x, y = turned(-pivot, foot.y, pitch)
    local shift, lean = pose["hips at"] or { 0, 0 }, pose.hips or 0
    x, y = turned(foot.x + pivot + ahead + x - hips.x - shift[1], lifted + y - hips.y - shift[2], -lean)
    x, y = x + hips.x - thigh.x, y + hips.y - thigh.y

    local length = math.sqrt((shin.x - thigh.x) ^ 2 + (shin.y - thigh.y) ^ 2) -- the shin is as long
    local bend = math.deg(math.acos(math.min(1, math.sqrt(x * x + y * y) / (2 * length))))
        - math.deg(math.atan(shin.x - thigh.x, thigh.y - shin.y))
    local swing = math.deg(math.atan(x, -y))
    pose[side .. " thigh"], pose[side .. " shin"], pose[side .. " foot"] = swing + bend, -2 * bend,
        pitch - lean - swing + bend
end

---@class RigClip
---@field length number
---@field loop? string
---@field keys integer|number[] how many even steps, or the share of the length that each key is at
---@field pose fun(share: number, key: integer): table angles by bone; "BONE at" moves one, and "BONE scale" scales it
---@field events? table[]

---@param clip RigClip
function Rig:clip(name, clip)
    local tracks, by_name, listed = {}, {}, type(clip.keys) == "table" and clip.keys or nil
    for i = 1, listed and #listed or clip.keys + 1 do
        local share = listed and listed[i] or (i - 1) / clip.keys
        for target, value in pairs(clip.pose(share, i)) do
            local bone = self.bones[target] or self.bones[target:match("(.*) ")]
            local field = self.bones[target] and "angle" or target:find(" at$") and "position" or "scale"
            if not by_name[target] then
                by_name[target] = { node = bone.path, field = field, interpolation = "curve", keys = {} }
                tracks[#tracks + 1] = by_name[target]
            end
            if field == "position" then
                value = { bone.rest[1] + value[1] / 100, bone.rest[2] + value[2] / 100, bone.rest[3] }
            end
            table.insert(by_name[target].keys, { time = share * clip.length, value = value })
        end
    end
    table.sort(tracks, function(a, b)
        return a.node .. " " .. a.field < b.node .. " " .. b.field
    end)
    json.save(("clips/%s-%s.clip.json"):format(self.name, name),
        { format = 1, length = clip.length, loop = clip.loop or "repeat", tracks = tracks, events = clip.events })

    local animator = self.nodes[self.look].animator
    animator.clips = animator.clips or {}
    animator.clips[name] = ("clips/%s-%s.clip.json"):format(self.name, name)
end

---The whole figure at rest, standing on the middle of the picture's lower edge.
function Rig:still(width, height)
    local still = Picture.new(width, height)
    table.sort(self.parts, function(a, b)
        return a.z < b.z
    end)
    for _, part in ipairs(self.parts) do
        still:paste(part.picture, width // 2 + part.left, height - part.top)
    end
    return still
end

---Writes the prefab, and returns the picture.
function Rig:save(prefab)
    json.save("prefabs/" .. prefab .. ".json", { format = 1, nodes = self.nodes })
    return self.atlas
end

return Rig
