-- What the hero walks on: rock with turf along its top, and the ruin's tiles. All at 64 pixels a metre.
local Picture = require("art.source.picture")
local color = require("art.source.color")
local noise = require("art.source.noise")
local plants = require("art.source.plants")
local shape = require("art.source.shape")

local terrain = {}

local TILE = 64

local function boulder(picture, dice, x, y, size, light)
    local corners = {}
    for corner = 0, 5 do
        local angle = (corner + dice(-0.3, 0.3)) * math.pi / 3
        corners[#corners + 1] = x + math.cos(angle) * size * dice(1, 1.45)
        corners[#corners + 1] = y + math.sin(angle) * size * dice(0.7, 1)
    end
    local top = color.mix(color.rock, color.stone, light)
    picture:fill(shape.blob(corners), color.downwards(y - size, top, y + size, color.rock))
end

---Tiles both ways.
function terrain.rock()
    local picture = Picture.new(256, 256, true)
    picture:fill(nil, color.mix(color.rock, color.night, 0.4))
    for stone = 1, 64 do
        for copy = -1, 1 do
            local dice = noise.dice(100 + stone)
            boulder(picture, dice, dice(0, 256), dice(0, 256) + copy * 256, dice(9, 25), dice(0.05, 0.3))
        end
    end
    return picture
end

local function grass(picture, dice, left, right, ground)
    for depth, tip in ipairs({ color.hex(0xe8a070), color.hex(0x5f9a84), color.leaf }) do
        local paint = color.downwards(ground - 18 + depth * 3, tip, ground + 3 + depth * 3, color.moss)
        for x = left, right, 3 do
            local lush = 0.65 + 0.5 * noise.smooth(x / 32, depth, 16)
            plants.blade(picture, x + dice(-2, 2), ground + depth * 3, dice(7, 22) * lush + 3, dice(-6, 8), paint)
        end
    end
end

local function hanging_moss(picture, dice, left, right, ground)
    local paint = color.downwards(ground, color.moss, ground + 34, color.hex(0x181f38))
    for x = left, right, 3 do
        local length = dice(8, 20) + 9 * noise.smooth(x / 32, 9, 16)
        picture:fill(shape.stroke({ x, ground + 6, x + dice(-2, 2), ground + 9 + length }, 4, 0.6), paint)
    end
end

---A strip for the top of the rock, whose surface is its middle line.
function terrain.turf()
    local picture, dice = Picture.new(512, 72, true), noise.dice(21)
    hanging_moss(picture, dice, 0, 511, 34)
    for _ = 1, 9 do
        local x, height = dice(0, 512), dice(16, 29)
        plants.blade(picture, x, 36, height, 3, color.leaf)
        picture:fill(shape.ellipse(x + 3, 36 - height, 2), dice(0, 1) < 0.5 and color.linen or color.hex(0xff8f8a))
    end
    grass(picture, dice, 0, 511, 34)
    return picture
end

---Rounds off the turf where it ends.
function terrain.tuft()
    local picture, dice = Picture.new(48, 72), noise.dice(22)
    hanging_moss(picture, dice, 17, 32, 34)
    plants.vine(picture, dice, 14, 42, 22, 6, color.moss)
    plants.vine(picture, dice, 33, 42, 18, 6, color.moss)
    grass(picture, dice, 14, 32, 34)
    return picture
end

---A strip for the rock's sides and underside, which lies below its middle line.
function terrain.crust()
    local picture, dice = Picture.new(512, 40, true), noise.dice(23)
    for x = 0, 511, 13 do
        boulder(picture, dice, x, dice(20, 25), dice(9, 14), dice(0.15, 0.6))
    end
    picture:rim(0, -2, color.hex(0x8a5a8c, 0.45))
    return picture
end

local function bricks(seed, face, mortar)
    local picture, dice = Picture.new(TILE, TILE, true), noise.dice(seed)
    picture:fill(nil, mortar)

    local courses = { { 0, 21, { 0, 38, 64 } }, { 21, 43, { 16, 50, 80 } }, { 43, 64, { 0, 27, 64 } } }
    for _, course in ipairs(courses) do
        local top, bottom, joints = table.unpack(course)
        for i = 1, #joints - 1 do
            local tone = color.mix(mortar, face, joints[i + 1] > TILE and 0.7 or dice(0.45, 1))
            local brick = shape.box(joints[i] + 1, top + 1, joints[i + 1] - 1, bottom - 1, 3)
            picture:fill(shape.worn(brick, 1.1, 7 + seed % 3), color.downwards(top, tone, bottom + 26, mortar))
        end
    end
    picture.wraps = false
    return picture
end

local function wall(seed)
    return bricks(seed, color.mix(color.stone, color.rock, 0.2), color.night)
end

local function slab(picture, seed, left, right)
    local face = color.downwards(0, color.hex(0x76598a), 17, color.stone)
    picture:fill(shape.worn(shape.box(left, -1, right, 17, 3), 0.8, 6 + seed % 3), face)
    picture:glaze(shape.box(left, -1, right, 2), color.faded(color.sunlight, 0.75))
end

local function capped_wall(seed)
    local picture, dice = wall(seed), noise.dice(seed)
    picture:fill(shape.box(0, 0, TILE, 21), color.night)
    slab(picture, seed, 0.5, TILE - 0.5)
    for _ = 1, seed % 3 * 2 do
        plants.vine(picture, dice, dice(10, 54), 8, dice(12, 44), 6, color.mix(color.moss, color.leaf, dice(0.2, 1)))
    end
    return picture
end

local function back_wall(seed)
    return bricks(seed, color.hex(0x372b60), color.hex(0x281f4c))
end

local function window(top, bottom)
    local picture = back_wall(40)
    picture:fill(shape.lancet(32, top - 8, 27, bottom + 5), color.hex(0x45376f))
    picture:erase(shape.lancet(32, top, 22, bottom))
    picture:rim(2, 0, color.faded(color.sunlight, 0.6))
    return picture
end

local function broken_wall(left_height, right_height)
    local picture = back_wall(41)
    picture:erase(shape.worn(shape.polygon({ -9, -9, 73, -9, 73, right_height, 40, right_height, 26, left_height,
        -9, left_height }), 3, 9))
    picture:rim(0, -2, color.hex(0xe98a80, 0.55))
    return picture
end

---A shelf to jump up through. `bracket` is the x of its support, if it has one.
local function shelf(bracket)
    local picture = Picture.new(TILE, TILE)
    if bracket then
        picture:fill(shape.blob({ bracket - 13, 10, bracket + 13, 10, bracket + 11, 26, bracket + 3, 30, bracket, 46,
            bracket - 3, 30, bracket - 11, 26 }), color.downwards(14, color.rock, 44, color.stone))
    end
    slab(picture, bracket or 1, 0.5, TILE - 0.5)
    return picture
end

---In the order of art/ruin.tileset.json.
function terrain.ruin()
    return Picture.sheet({
        wall(30), wall(31), wall(32), capped_wall(33), capped_wall(34), capped_wall(35),
        back_wall(36), back_wall(37), back_wall(38), window(14, 80), window(-80, 80), window(-80, 52),
        shelf(22), shelf(), shelf(42), broken_wall(44, 20), broken_wall(20, 22), broken_wall(20, 44),
    }, 6)
end

return terrain
