-- What stands in the undercroft, the deeps and the belfry, and those who live there. 64 pixels a metre.
local Picture = require("art.source.picture")
local color = require("art.source.color")
local noise = require("art.source.noise")
local shape = require("art.source.shape")
local surfaces = require("art.source.surfaces")

local furnishings = {}

local shaded = surfaces.shaded

local function weathered(tone, light)
    return function(x, y)
        return shaded(tone, light + 0.16 * noise.layered(x / 14, y / 22, 3))
    end
end

-- Shades a round thing that stands at `middle`.
local function turned(tone, middle, radius)
    return function(x, y)
        local across = (x - middle) / radius
        return shaded(tone, 0.2 - 0.75 * (across + 0.3) ^ 2 + 0.1 * noise.layered(x / 6, y / 30, 2))
    end
end

---One bay of an arcade, 6 m by 10, with its arch open. It repeats along x.
function furnishings.arcade()
    local picture = Picture.new(384, 640, true)
    picture:fill(nil, surfaces.blocks(color.granite, 64, 32, 6))
    picture:fill(shape.lancet(192, 62, 168, 660), function(x, y)
        local joint = (math.atan(353 - y, math.abs(x - 192) + 168) * 9) % 1
        return weathered(color.granite, joint < 0.07 and -0.7 or 0.1)(x, y)
    end)
    picture:fill(shape.lancet(192, 96, 146, 660), shaded(color.granite, -0.62))
    picture:erase(shape.lancet(192, 114, 134, 660))
    picture:fill(shape.box(-30, 356, 30, 642), turned(color.granite, 0, 30))
    for _, band in ipairs({ { 340, 356, 62 }, { 356, 368, 46 }, { 602, 616, 44 }, { 616, 642, 60 } }) do
        picture:fill(shape.box(-band[3], band[1], band[3], band[2], 4), turned(color.granite, 0, 1.4 * band[3]))
    end
    return picture
end

function furnishings.tomb()
    local picture = Picture.new(176, 100)
    picture:fill(shape.box(14, 44, 162, 102), weathered(color.granite, -0.2))
    for x = 34, 142, 27 do
        picture:fill(shape.lancet(x, 56, 9, 88), weathered(color.granite, -0.6))
    end
    local effigy = { 18, 36, 18, 18, 40, 12, 44, 26, 62, 14, 78, 16, 82, 2, 90, 20, 138, 26, 150, 8, 158, 36 }
    picture:fill(shape.blob(effigy), weathered(color.granite, 0.15))
    picture:fill(shape.worn(shape.box(5, 33, 171, 46, 3), 1.5, 7), weathered(color.granite, 0.05))
    picture:fill(shape.box(7, 92, 169, 102, 2), weathered(color.granite, -0.05))
    picture:rim(-1, -2, color.faded(color.linen, 0.4))
    return picture
end

function furnishings.candles()
    local picture = Picture.new(64, 56)
    for _, candle in ipairs({ { 30, 18 }, { 17, 32 }, { 43, 28 }, { 53, 42 }, { 8, 45 } }) do
        local x, y = table.unpack(candle)
        picture:fill(shape.worn(shape.box(x - 3.5, y, x + 3.5, 58, 2), 0.8, 4),
            color.downwards(y, color.flame, y + 34, color.hex(0x8a4a3a)))
        picture:fill(shape.stroke({ x, y - 4, x + 1, y - 13 }, 2.8, 0.3), color.hex(0xffb040))
        picture:fill(shape.stroke({ x, y - 3.5, x, y - 8 }, 1.6, 0.3), color.white)
    end
    return picture
end

---It hangs by the middle of its top.
function furnishings.bell()
    local picture = Picture.new(208, 224)
    picture:fill(shape.stroke({ 104, 150, 104, 208 }, 5, 13), color.iron)
    picture:fill(shape.box(88, 0, 120, 40, 8), color.iron)
    local outline = { 4, 196, 4, 196, 48, 150, 50, 60, 70, 24, 138, 24, 158, 60, 160, 150, 204, 196, 204, 196 }
    picture:fill(shape.blob(outline), function(x, y)
        local brass = turned(color.brass, 104, 62 + math.max(0, y - 130) * 0.7)(x, y)
        return color.mix(brass, color.lichen, 0.6 * noise.ease(0.1, 0.6, noise.layered(x / 12, y / 60, 3)))
    end)
    for _, y in ipairs({ 62, 70, 164, 184 }) do
        picture:glaze(shape.box(0, y, 208, y + 3), color.faded(color.bark, 0.6))
    end
    picture:glaze(shape.blob({ 106, 84, 106, 84, 108, 106, 121, 120, 115, 142, 93, 142, 87, 120, 100, 106 }),
        color.faded(color.flame, 0.7))
    return picture
end

---A grate that warm air comes from.
function furnishings.vent()
    local picture = Picture.new(144, 36)
    picture:fill(shape.box(14, 8, 130, 38), color.downwards(8, color.fire, 32, color.flame))
    for x = 20, 124, 13 do
        picture:fill(shape.box(x - 3.5, 6, x + 3.5, 38), color.rock)
    end
    picture:fill(shape.box(6, 3, 138, 11, 3), color.iron)
    for _, x in ipairs({ 3, 125 }) do
        picture:fill(shape.box(x, 3, x + 16, 40, 3), color.iron)
    end
    return picture
end

---A great mushroom, to bounce on. The top of its cap is 2 m up.
function furnishings.toadstool()
    local picture, dice = Picture.new(208, 136), noise.dice(73)
    picture:fill(shape.stroke({ 104, 146, 96, 100, 104, 50 }, 24, 13), turned(color.hex(0x5fa8b0), 100, 26))
    picture:fill(shape.ellipse(104, 58, 90, 15), function(x, y)
        return color.mix(color.hex(0x16506a), color.fungus, 0.5 + 0.5 * math.sin(math.atan(x - 104, 92 - y) * 50))
    end)
    picture:fill(shape.blob({ -2, 64, 30, 14, 104, 0, 178, 14, 210, 64, 104, 50 }),
        color.downwards(4, color.hex(0x49d8d0), 60, color.hex(0x1f5f9a)))
    for _ = 1, 16 do
        local size = dice(2, 7)
        picture:glaze(shape.ellipse(dice(24, 184), dice(12, 44), size * 1.4, size * 0.8), color.hex(0xe0fff8, 0.85))
    end
    return picture
end

---An old lamplighter, who faces left.
function furnishings.keeper()
    local picture, robe = Picture.new(112, 144), color.hex(0x5f7fa8)
    picture:fill(shape.stroke({ 24, 143, 27, 60, 22, 14, 10, 10, 9, 22 }, 2.4, 1.6), color.wood)
    picture:fill(shape.box(3, 22, 15, 38, 3), color.iron)
    picture:fill(shape.blob({ 36, 143, 36, 143, 42, 84, 60, 56, 92, 62, 102, 104, 104, 143, 104, 143 }), function(x, y)
        return shaded(robe, -0.1 - (y - 60) / 220 + 0.14 * math.sin((x - 66) / (y - 30) * 22))
    end)
    picture:fill(shape.stroke({ 62, 84, 46, 100, 32, 92 }, 9, 6), shaded(robe, -0.1))
    picture:fill(shape.ellipse(27, 90, 5), color.night)
    picture:fill(shape.blob({ 34, 72, 32, 40, 58, 26, 98, 30, 98, 30, 84, 50, 80, 78 }), shaded(robe, 0.15))
    picture:fill(shape.ellipse(51, 55, 16, 15), color.night)
    picture:fill(shape.blob({ 36, 62, 50, 58, 66, 62, 60, 88, 44, 108, 44, 108, 42, 84 }), function(x, y)
        return shaded(color.linen, -0.15 + 0.2 * noise.smooth(x / 2, y / 24))
    end)
    for _, x in ipairs({ 44, 56 }) do
        picture:fill(shape.stroke({ x - 3, 53, x, 50, x + 3, 53 }, 1.5), color.flame)
    end
    return picture:outlined(color.hex(0x2a1830))
end

---A flame in a glass, which is one more life.
function furnishings.vessel()
    local picture = Picture.new(64, 80)
    picture:fill(shape.ellipse(32, 48, 27), color.brass)
    picture:fill(shape.ellipse(32, 48, 24), color.downwards(24, color.hex(0x5a1030), 72, color.crimson))
    picture:fill(shape.box(23, 12, 41, 24, 3), color.brass)
    picture:fill(shape.stroke({ 32, 58, 27, 44, 35, 29 }, 11, 0.4), color.hex(0xff9838))
    picture:fill(shape.stroke({ 32, 60, 31, 52, 33, 43 }, 6.5, 0.4), color.flame)
    picture:fill(shape.stroke({ 15, 46, 16, 37, 23, 32 }, 1.6), color.faded(color.white, 0.7))
    return picture
end

---The arc of a swing, to be added.
function furnishings.slash()
    local picture = Picture.new(128, 160)
    picture:fill(shape.ellipse(30, 80, 94, 76), function(x, y)
        local inner = math.sqrt(((x - 6) / 88) ^ 2 + ((y - 72) / 72) ^ 2)
        local heat = noise.ease(0.85, 1.35, inner)
        return color.faded(color.mix(color.fire, color.flame, heat), heat * noise.ease(0, 50, x))
    end)
    return picture
end

return furnishings
