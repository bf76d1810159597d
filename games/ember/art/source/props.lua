-- Lights, and the small things along the path. 64 pixels a metre.
local Picture = require("art.source.picture")
local color = require("art.source.color")
local noise = require("art.source.noise")
local plants = require("art.source.plants")
local shape = require("art.source.shape")

local props = {}

---White, to be tinted and added.
function props.glow()
    local picture = Picture.new(128, 128)
    picture:fill(nil, function(x, y)
        local reach = math.sqrt((x - 64) * (x - 64) + (y - 64) * (y - 64)) / 63
        return color.faded(color.white, noise.ease(1, 0, reach) / (1 + 7 * reach * reach))
    end)
    return picture
end

---A point of light with a small halo, to be tinted and added.
function props.mote()
    local picture = Picture.new(32, 32)
    for radius = 15, 4, -1 do
        picture:fill(shape.ellipse(16, 16, radius), color.faded(color.white, 3 / (radius * radius)))
    end
    picture:fill(shape.ellipse(16, 16, 3.5), color.white)
    return picture
end

local function flame_frame(phase)
    local picture = Picture.new(64, 96)
    local layers = { { 1, color.hex(0xf2452e) }, { 0.78, color.hex(0xff9838) }, { 0.5, color.flame } }
    for _, layer in ipairs(layers) do
        local size, paint = layer[1], layer[2]
        for tongue = -1, 1 do
            local beat = phase + tongue * 2.2
            local x, height = 32 + tongue * 9 * size, size * (66 - 22 * math.abs(tongue) + 8 * math.sin(beat))
            local curve = { x, 80, x + 5 * tongue + 5 * math.sin(beat), 80 - height * 0.4,
                x + 5 * math.sin(beat - 1.6), 80 - height * 0.7, x + 6 * math.sin(beat - 3), 80 - height }
            picture:fill(shape.stroke(curve, 14 * size, 0.2), paint)
        end
    end
    return picture
end

---One row of eight.
function props.flame()
    local frames = {}
    for i = 1, 8 do
        frames[i] = flame_frame(i / 4 * math.pi)
    end
    return Picture.sheet(frames, 8)
end

---For the window, and for an exported game.
function props.icon()
    local picture = Picture.new(256, 256)
    picture:fill(shape.box(6, 6, 250, 250, 52), color.downwards(0, color.hex(0x14143a), 256, color.hex(0x643677)))
    picture:glaze(nil, function(x, y)
        return color.faded(color.fire, 0.6 * noise.ease(130, 0, math.sqrt((x - 128) ^ 2 + (y - 160) ^ 2)))
    end)
    for _, layer in ipairs({ { 1, color.hex(0xf2452e) }, { 0.74, color.hex(0xff9838) }, { 0.44, color.flame } }) do
        local size = layer[1]
        local function at(x, y)
            return 128 + x * size, 222 - y * size
        end
        local x1, y1 = at(0, 56)
        local x2, y2 = at(-18, 112)
        local x3, y3 = at(20, 150)
        picture:fill(shape.stroke({ x1, y1, x2, y2, x3, y3, at(8, 192) }, 56 * size, 0.5), layer[2])
    end
    return picture
end

function props.brazier()
    local picture = Picture.new(96, 104)
    local iron = color.downwards(10, color.hex(0x54406e), 104, color.hex(0x221b40))
    picture:fill(shape.box(22, 90, 74, 106, 3), iron)
    picture:fill(shape.blob({ 28, 94, 28, 94, 42, 80, 43, 52, 34, 40, 62, 40, 53, 52, 54, 80, 68, 94, 68, 94 }), iron)
    picture:fill(shape.box(36, 58, 60, 65, 3), iron)
    picture:fill(shape.blob({ 12, 20, 12, 20, 84, 20, 84, 20, 74, 44, 22, 44 }), iron)
    for side = -1, 1, 2 do
        picture:fill(shape.stroke({ 48 + side * 28, 28, 48 + side * 42, 18, 48 + side * 37, 3 }, 4, 0.6), iron)
    end

    picture:glaze(shape.box(0, 26, 96, 29), color.hex(0xd99a5b, 0.8))
    picture:rim(2, -2, color.faded(color.sunlight, 0.7))
    return picture
end

function props.spark()
    local picture = Picture.new(48, 56)
    local function star(size)
        local waist = size * 0.24
        return shape.polygon({ 24, 28 - size, 24 + waist, 28 - waist, 24 + size * 0.72, 28, 24 + waist, 28 + waist,
            24, 28 + size, 24 - waist, 28 + waist, 24 - size * 0.72, 28, 24 - waist, 28 - waist })
    end
    picture:fill(star(27), color.hex(0xd9541e))
    picture:fill(star(22), color.hex(0xffc247))
    picture:fill(star(14), color.hex(0xfffbe6))
    return picture
end

function props.fern()
    local picture, dice = Picture.new(176, 104), noise.dice(61)
    for _, angle in ipairs({ 0.15, -0.4, 0.6, -0.85, 1.05, -1.2 }) do
        local tip = color.mix(color.moss, color.leaf, dice(0.4, 1))
        plants.frond(picture, 88, 104, dice(80, 98), angle, color.downwards(20, tip, 110, color.hex(0x16223a)))
    end
    picture:rim(1, -1, color.faded(color.sunlight, 0.35))
    return picture
end

function props.mushrooms()
    local picture = Picture.new(80, 64)
    for _, mushroom in ipairs({ { 34, 18, 15 }, { 58, 36, 10 }, { 15, 42, 8 } }) do
        local x, y, size = table.unpack(mushroom)
        picture:fill(shape.stroke({ (x + 38) / 2, 66, x + 2, (y + 64) / 2, x, y }, size * 0.22, size * 0.14),
            color.downwards(y, color.hex(0xa8f0e8), 64, color.moss))
        local crown, brim = y - size * 0.85, size * 1.25
        local cap = shape.blob({ x - brim, y + 3, x - size * 0.6, crown, x + size * 0.6, crown, x + brim, y + 3 })
        picture:fill(cap, color.downwards(y - size, color.hex(0x2b9db8), y + 2, color.fungus))
        picture:fill(shape.ellipse(x - size * 0.3, y - size * 0.35, size * 0.13), color.white)
        picture:fill(shape.ellipse(x + size * 0.35, y - size * 0.2, size * 0.1), color.white)
    end
    return picture
end

function props.vines()
    local picture, dice = Picture.new(96, 160), noise.dice(62)
    for x = 14, 82, 17 do
        plants.vine(picture, dice, x, 6, dice(50, 142), 9, color.downwards(0, color.rock, 150, color.leaf))
    end
    return picture
end

function props.banner()
    local picture = Picture.new(80, 176)
    local cloth = shape.polygon({ 14, 8, 66, 8, 67, 150, 58, 138, 50, 170, 39, 142, 28, 160, 22, 136, 13, 156 })
    picture:fill(shape.worn(cloth, 1.5, 9), function(x, y)
        return color.mix(color.hex(0x9c2444), color.hex(0x4a1838), 0.25 + 0.22 * math.sin(x / 4.5) + y / 400)
    end)

    local gold = color.hex(0xd99a5b)
    picture:fill(shape.blob({ 42, 42, 42, 42, 44, 62, 55, 74, 50, 92, 30, 92, 25, 74, 36, 62 }), gold)
    picture:fill(shape.ellipse(40, 81, 5, 7), color.hex(0x701e3e))
    picture:fill(shape.stroke({ 5, 8, 75, 8 }, 3), color.stone)
    return picture
end

return props
