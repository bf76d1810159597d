-- What stands in the street and the inn. 64 pixels a metre.
local Picture = require("art.source.picture")
local color = require("art.source.color")
local noise = require("art.source.noise")
local shape = require("art.source.shape")
local surfaces = require("art.source.surfaces")
local timber = require("art.source.timber")

local street = {}

local WROUGHT = color.hex(0x262640)

local function moonlit(picture)
    picture:rim(1, -2, color.faded(color.moonlight, 0.6))
    return picture
end

---Tiles both ways.
function street.paving()
    local picture = Picture.new(256, 128)
    picture:fill(nil, surfaces.blocks(surfaces.shaded(color.granite, -0.25), 51.2, 25.6, 5))
    return picture
end

---A strip of wet cobbles, whose surface is its middle line.
function street.cobbles()
    local picture, dice = Picture.new(512, 48, true), noise.dice(80)
    picture:fill(shape.box(-2, 26, 514, 44), color.night)
    for x = 0, 511, 32 do
        local top, tone = 22.5 + dice(0, 2), surfaces.shaded(color.granite, dice(-0.15, 0.25))
        picture:fill(shape.box(x + 0.5, top, x + 31.5, dice(38, 43), 6), color.downwards(top, tone, 54, color.night))
        picture:fill(shape.stroke({ x + dice(5, 9), top + 2, x + dice(16, 27), top + 2 }, 1.3), color.white)
    end
    return picture
end

---Tiles both ways.
function street.boards()
    local picture = Picture.new(256, 32)
    timber.board(picture, -2, 1, 258, 15, 0.6)
    timber.board(picture, -2, 17, 258, 31, 0.35)
    return picture
end

---The night sky, mirrored. It is stretched to any width.
function street.water()
    local picture = Picture.new(4, 64)
    local depths = { { 0, color.hex(0x0b1226) }, { 7, color.hex(0x1a3150) }, { 34, color.hex(0x27506f) },
        { 64, color.hex(0x142646) } }
    picture:fill(nil, function(_, y)
        return color.along(depths, y)
    end)
    return picture
end

---The path of light that a lamp lays on water, to be added.
function street.glimmer()
    local picture = Picture.new(96, 160)
    picture:fill(nil, function(x, y)
        local wave = noise.smooth(x / 30, math.sqrt(y) * 5.5)
        local near = noise.ease(24 + y / 12 + 12 * wave, 0, math.abs(x - 48))
        return color.hex(0xffb040, near * near * (0.3 + 0.24 * wave) * noise.ease(0, 24, y) * noise.ease(160, 70, y))
    end)
    return picture
end

function street.ring()
    local picture = Picture.new(64, 16)
    picture:fill(shape.ellipse(32, 8, 30, 7), color.faded(color.moonlight, 0.7))
    picture:erase(shape.ellipse(32, 7.7, 27.5, 6))
    return picture
end

function street.slates()
    local picture = Picture.new(264, 136)
    picture:fill(nil, surfaces.slates(color.slate))
    return picture
end

---The panes of a window with a fire behind them.
function street.window()
    local picture = Picture.new(52, 76)
    picture:fill(shape.arch(26, 1, 24, 74), function(x, y)
        local heat = noise.ease(62, 4, math.sqrt((x - 24) ^ 2 + (y - 58) ^ 2))
        local lead = math.min((x + y * 0.7) % 11, (x - y * 0.7) % 11) < 1 and 0.35 or 0
        return color.mix(color.mix(color.hex(0xe8702c), color.hex(0xffdf94), heat), color.bark, lead)
    end)
    picture:glaze(shape.box(24, 0, 28, 76), color.bark)
    picture:glaze(shape.box(0, 28.5, 52, 32.5), color.bark)
    return picture
end

---Its arm ends at (104, 40), where a lantern hangs.
function street.lamppost()
    local picture = Picture.new(128, 288)
    picture:fill(shape.blob({ 12, 290, 12, 290, 20, 250, 25, 226, 35, 226, 40, 250, 48, 290, 48, 290 }), WROUGHT)
    picture:fill(shape.stroke({ 30, 250, 30, 60, 30, 40, 40, 8, 96, 4, 104, 40 }, 5, 2), WROUGHT)
    picture:fill(shape.stroke({ 31, 92, 44, 56, 76, 52, 74, 26, 54, 28, 58, 42 }, 2.4, 1.4), WROUGHT)
    for _, y in ipairs({ 96, 170, 224 }) do
        picture:fill(shape.box(21, y, 39, y + 6, 3), WROUGHT)
    end
    return moonlit(picture)
end

function street.lantern()
    local picture = Picture.new(48, 72)
    picture:fill(shape.polygon({ 9, 26, 39, 26, 34, 60, 14, 60 }), function(x, y)
        local from_flame = math.sqrt((x - 24) ^ 2 + (y - 44) ^ 2)
        return color.mix(color.hex(0xfff6d0), color.hex(0xff9a3c), noise.ease(3, 19, from_flame))
    end)
    local bars = { { 9, 26, 14, 60 }, { 39, 26, 34, 60 }, { 13, 61, 35, 61 }, { 24, 0, 24, 14 }, { 24, 62, 24, 68 } }
    for _, bar in ipairs(bars) do
        picture:fill(shape.stroke(bar, 1.7), color.night)
    end
    picture:fill(shape.polygon({ 3, 28, 16, 19, 24, 9, 32, 19, 45, 28 }), color.night)
    return picture
end

function street.railing()
    local picture, dice = Picture.new(256, 104), noise.dice(81)
    for x = 10, 246, 18 do
        local tip = x + (dice(0, 1) < 0.25 and dice(-12, 12) or 0)
        picture:fill(shape.stroke({ x, 106, x, 50, tip, 16 }, 2), WROUGHT)
        picture:fill(shape.polygon({ tip, 3, tip + 4.5, 17, tip, 22, tip - 4.5, 17 }), WROUGHT)
    end
    picture:fill(shape.stroke({ 3, 38, 130, 42, 253, 37 }, 2), WROUGHT)
    picture:fill(shape.stroke({ 3, 88, 253, 88 }, 2), WROUGHT)
    return moonlit(picture)
end

function street.barrel()
    local picture = Picture.new(64, 76)
    local staves = shape.blob({ 11, 2, 11, 2, 53, 2, 53, 2, 66, 38, 53, 76, 53, 76, 11, 76, 11, 76, -2, 38 })
    picture:fill(staves, function(x, y)
        local round = (x - 32) / (30 - (y - 38) ^ 2 / 170)
        local wood = timber.grain(0.8, (round * 3 + 9) // 1, true)(x, y)
        return surfaces.shaded(wood, (round * 3 % 1 < 0.12 and -0.5 or 0) - 0.5 * round * round)
    end)
    for _, y in ipairs({ 10, 24, 50, 64 }) do
        picture:glaze(shape.box(0, y - 2, 64, y + 2.5), color.iron)
    end
    return moonlit(picture)
end

function street.table()
    local picture = Picture.new(176, 96)
    timber.brace(picture, { 54, 46, 122, 96 }, 4.5, 0.4)
    timber.brace(picture, { 122, 46, 54, 96 }, 4.5, 0.55)
    timber.board(picture, 34, 38, 142, 47, 0.9)
    for _, x in ipairs({ 6, 146 }) do
        timber.board(picture, x + 3, 70, x + 7, 98, 0.4)
        timber.board(picture, x + 17, 70, x + 21, 98, 0.4)
        timber.board(picture, x - 2, 64, x + 26, 70, 0.8)
    end
    picture:fill(shape.box(56, 22, 70, 38, 2), color.granite)
    picture:fill(shape.box(104, 16, 110, 38, 1), color.linen)
    return picture
end

---It turns about (12, 68).
function street.lever()
    local picture = Picture.new(24, 80)
    picture:fill(shape.stroke({ 12, 68, 12, 14 }, 3.5, 2.5), color.iron)
    picture:fill(shape.ellipse(12, 68, 11), color.iron)
    picture:fill(shape.ellipse(12, 12, 8), color.downwards(4, color.flame, 20, color.crimson))
    timber.rivet(picture, 12, 68)
    return moonlit(picture)
end

---A door that stands open on the dark, in a frame of stone.
function street.doorway()
    local picture = Picture.new(144, 176)
    picture:fill(shape.worn(shape.lancet(72, 2, 66, 180), 2, 11), surfaces.blocks(color.granite, 30, 26))
    picture:fill(shape.lancet(72, 30, 45, 180), color.downwards(70, color.night, 200, color.hex(0x8a4a30)))
    return moonlit(picture)
end

return street
