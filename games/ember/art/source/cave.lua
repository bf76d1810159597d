-- The cave's walls and crystals. 64 pixels a metre.
local Picture = require("art.source.picture")
local color = require("art.source.color")
local noise = require("art.source.noise")
local shape = require("art.source.shape")
local surfaces = require("art.source.surfaces")

local cave = {}

local WALL = 512

---Tiles both ways.
function cave.cavern()
    local picture, height = Picture.new(WALL, WALL), surfaces.crags(WALL)
    local tones = { { 0, color.hex(0x38334e) }, { 0.4, color.hex(0x6c6480) }, { 1, color.hex(0x9a8f9c) } }
    picture:fill(nil, function(x, y)
        return color.along(tones, height(x, y) + 1.2 * (height(x, y + 1) - height(x, y - 1)))
    end)
    return picture
end

---The slopes of the same wall, as a normal map.
function cave.cavern_normals()
    local picture, height = Picture.new(WALL, WALL), surfaces.crags(WALL)
    picture:fill(nil, function(x, y)
        local right, up = 9 * (height(x - 1, y) - height(x + 1, y)), 9 * (height(x, y + 1) - height(x, y - 1))
        local length = 2 * math.sqrt(right * right + up * up + 1)
        return { 0.5 + right / length, 0.5 + up / length, 0.5 + 1 / length, 1 }
    end)
    return picture
end

-- A lumpy cone from `foot` to `tip`, which may be above it or below.
local function cone(x, foot, tip, girth)
    local top, bottom = math.min(foot, tip), math.max(foot, tip)
    local function distance(px, py)
        local left = math.max(0, (py - tip) / (foot - tip))
        local lumps = 1 + 0.22 * noise.layered(py / 26, x, 3)
        local radius = girth * (0.5 * left ^ 0.7 + 0.5 * left ^ 4) * lumps
        return math.max(math.abs(px - x - 0.15 * girth * noise.smooth(py / 70, x)) - radius, top - py, py - bottom)
    end
    return { left = x - 1.4 * girth, top = top, right = x + 1.4 * girth, bottom = bottom, distance = distance }
end

---A stalagmite. Turned over, it is a stalactite.
function cave.dripstone()
    local picture = Picture.new(144, 256)
    for _, place in ipairs({ { 72, 4, 44 }, { 40, 160, 22 }, { 106, 132, 24 } }) do
        local x, tip, girth = table.unpack(place)
        picture:fill(cone(x, 258, tip, girth), function(px, py)
            local runnels = noise.layered((px - x) / (4 + (py - tip) / 40), py / 60, 2)
            local bands = noise.layered(px / 60, py / 7 + runnels, 2)
            return surfaces.shaded(color.hex(0x706684), 0.2 * runnels + 0.12 * bands - 0.35 * py / 256)
        end)
    end
    picture:rim(4, -1, color.faded(color.linen, 0.35))
    picture:rim(-4, -1, color.faded(color.linen, 0.2))
    return picture
end

---Far halls, lit by whatever grows there. It is drawn unlit.
function cave.depths()
    local picture, dice = Picture.new(768, 480, true), noise.dice(96)
    local air = { { 0, color.hex(0x0a1230) }, { 190, color.hex(0x143c66) }, { 330, color.hex(0x2a90a8) },
        { 400, color.hex(0x6ad8d4) } }
    picture:fill(nil, function(_, y)
        return color.along(air, y)
    end)
    for nearness = 1, 3 do
        local function paint(_, y)
            return color.mix(color.along(air, y), color.hex(0x0a1230), nearness * 0.24 * noise.ease(560, 240, y))
        end
        for _ = 1, 26 - 6 * nearness do
            local x, girth = dice(0, 768), dice(9, 18) * nearness
            picture:fill(cone(x, -2, dice(150, 330) - 20 * nearness, girth), paint)
            picture:fill(cone(x + dice(-6, 6), 482, dice(230, 390), girth), paint)
        end
    end
    for _ = 1, 220 do
        local glow_worm = shape.ellipse(dice(0, 768), dice(20, 280), dice(0.3, 1.1))
        picture:fill(glow_worm, color.faded(color.fungus, dice(0.3, 1)))
    end
    return picture
end

local function crystal(picture, x, angle, length, girth)
    local dx, dy, foot = math.sin(angle), -math.cos(angle), picture.height + 4
    local function facet(corners, from, to)
        local points = {}
        for i = 1, #corners, 2 do
            local across, along = corners[i] * girth, corners[i + 1] * length
            points[i], points[i + 1] = x + dx * along - dy * across, foot + dy * along + dx * across
        end
        picture:fill(shape.polygon(points), color.downwards(foot + dy * length, color.hex(from), foot, color.hex(to)))
    end
    facet({ -0.7, 0, -1, 0.76, 0, 1, 1, 0.78, 0.7, 0 }, 0x3fb8d8, 0x16306a)
    facet({ -0.25, 0, -0.35, 0.72, 0, 1, 0.45, 0.74, 0.3, 0 }, 0x9ff8f0, 0x2466a8)
    facet({ -0.35, 0.72, 0, 1, 0.45, 0.74 }, 0xffffff, 0x6ff5e0)
end

function cave.crystals()
    local picture, dice = Picture.new(160, 144), noise.dice(95)
    for _, angle in ipairs({ -0.3, 0.42, 0.06, -0.68, 0.85, -0.15 }) do
        local length = angle == -0.15 and 52 or dice(125, 140) * (1 - math.abs(angle) * 0.62)
        crystal(picture, 80 + angle * 26, angle, length, 6 + length / 12)
    end
    return picture
end

return cave
