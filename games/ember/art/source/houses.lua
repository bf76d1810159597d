-- The street's buildings, and the inn both outside and in. 64 pixels a metre.
local Picture = require("art.source.picture")
local color = require("art.source.color")
local noise = require("art.source.noise")
local plants = require("art.source.plants")
local shape = require("art.source.shape")
local surfaces = require("art.source.surfaces")
local timber = require("art.source.timber")

local houses = {}

local STONE, SLATE = surfaces.blocks(color.granite, 46, 25), surfaces.slates(color.slate)
local DARK_OAK = 0.2

local function shadow_below(picture, left, right, top, depth)
    local shade = color.downwards(top, color.faded(color.night, 0.7), top + depth, color.faded(color.night, 0))
    picture:glaze(shape.box(left, top, right, top + depth), shade)
end

-- Where art/window.png fits, centred on (x, y).
local function window(picture, x, y)
    picture:fill(shape.arch(x, y - 43, 30, y + 40), timber.grain(DARK_OAK, x, true))
    picture:fill(shape.arch(x, y - 37, 24, y + 36), color.downwards(y - 37, color.night, y + 50, color.hex(0x2c4468)))
    picture:fill(shape.box(x - 1.5, y - 37, x + 1.5, y + 36), color.bark)
    picture:fill(shape.box(x - 24, y - 9, x + 24, y - 6), color.bark)
    shadow_below(picture, x - 34, x + 34, y + 44, 18)
    timber.board(picture, x - 36, y + 37, x + 36, y + 45, 0.5)
end

local function door(picture, x, foot)
    picture:fill(shape.arch(x, foot - 150, 54, foot), surfaces.blocks(surfaces.shaded(color.granite, 0.2), 27, 30))
    picture:fill(shape.arch(x, foot - 136, 41, foot), color.night)
    picture:fill(shape.arch(x, foot - 131, 37, foot), function(px, py)
        return (px - x) % 15 < 1.5 and color.night or timber.grain(0.5, (px - x) // 15, true)(px, py)
    end)
    for _, y in ipairs({ foot - 90, foot - 30 }) do
        picture:fill(shape.stroke({ x - 36, y, x + 14, y }, 4, 1.5), color.rock)
    end
    timber.rivet(picture, x + 24, foot - 60)
end

-- A storey of plaster in a timber frame. Bays that are not listed in `windows` are braced.
local function storey(picture, left, top, right, bottom, bays, windows, tone)
    local bay = (right - left) / bays
    picture:fill(shape.box(left, top, right, bottom), surfaces.plaster(tone))
    for i = 1, bays do
        local from, to = left + (i - 1) * bay, left + i * bay
        if windows[i] then
            window(picture, (from + to) / 2, (top + bottom) / 2 - 6)
        else
            local foot, head = i <= bays / 2 and from or to, i <= bays / 2 and to or from
            local curve = { foot, bottom - 8, (foot * 2 + head) / 3, (top * 2 + bottom) / 3, head, top + 8 }
            timber.brace(picture, curve, 5, DARK_OAK)
        end
    end

    for i = 0, bays do
        timber.board(picture, left + i * bay - 6, top, left + i * bay + 6, bottom, DARK_OAK)
    end
    shadow_below(picture, left, right, bottom, 46)
    timber.board(picture, left - 10, top - 6, right + 10, top + 6, DARK_OAK)
    timber.board(picture, left - 12, bottom - 12, right + 12, bottom + 4, 0.32)
    for x = left + 8, right - 8, (right - left - 16) // (bays * 2) do
        timber.board(picture, x - 5, bottom + 5, x + 5, bottom + 15, 0.4)
    end
end

-- A steep gable whose eaves flare, with a window in it.
local function gable(picture, x, peak, reach, foot, tone)
    local waist = peak + (foot - peak) * 0.62
    local wall = { x, peak, x + reach * 0.52, waist, x + reach, foot, x - reach, foot, x - reach * 0.52, waist }
    picture:fill(shape.polygon(wall), surfaces.plaster(tone))
    timber.board(picture, x - 5, peak, x + 5, foot - 110, DARK_OAK)
    timber.board(picture, x - reach * 0.4, foot - 118, x + reach * 0.4, foot - 108, DARK_OAK)
    for side = -1, 1, 2 do
        timber.brace(picture, { x + side * 48, foot - 108, x + side * 48, foot - 4 }, 4, DARK_OAK)
        local verge = { x, peak, x + side * reach * 0.5, waist + 16, x + side * (reach + 24), foot + 10 }
        picture:glaze(shape.stroke(verge, 30), color.faded(color.night, 0.3))
        picture:fill(shape.stroke(verge, 17, 14), SLATE)
        local board = { x, peak + 20, x + side * (reach * 0.5 - 13), waist + 24, x + side * (reach + 12), foot + 20 }
        timber.brace(picture, board, 5, 0.4)
    end
    window(picture, x, foot - 58)
    picture:fill(shape.stroke({ x, peak, x, peak - 44 }, 5, 0.5), color.iron)
end

local function chimney(picture, x, top, bottom)
    local bricks = surfaces.blocks(color.hex(0x8a6468), 24, 13)
    picture:fill(shape.worn(shape.box(x - 24, top, x + 24, bottom), 1.5, 9), bricks)
    picture:fill(shape.box(x - 30, top + 6, x + 30, top + 20, 2), STONE)
    shadow_below(picture, x - 30, x + 30, top + 20, 16)
end

local function ivy(picture, dice, x, y, spread)
    for _ = 1, spread // 9 do
        local paint = color.mix(color.moss, color.ivy, dice(0.2, 1))
        plants.vine(picture, dice, x + dice(-spread, spread), y + dice(0, 14), dice(30, 130), 8, paint)
    end
    for clump = 1, 16 do
        local paint = color.mix(color.moss, color.ivy, clump / 18)
        local across, down = dice(-0.8, 0.8) * spread, dice(-8, 52 - 2 * clump)
        plants.foliage(picture, dice, x + across, y + down, dice(10, 19), 7, paint)
    end
end

-- Damp at the foot, and moonlit along the top.
local function weathered(picture)
    local foot = picture.height
    picture:glaze(nil, color.downwards(foot - 90, color.faded(color.moss, 0), foot, color.faded(color.moss, 0.55)))
    picture:rim(2, -3, color.faded(color.moonlight, 0.85))
    return picture
end

function houses.cottage()
    local picture, dice, tone = Picture.new(400, 600), noise.dice(70), color.hex(0xd0c2b0)
    chimney(picture, 290, 110, 280)
    picture:fill(shape.worn(shape.box(62, 400, 338, 604), 1.5, 12), STONE)
    door(picture, 140, 600)
    window(picture, 268, 510)
    gable(picture, 200, 52, 156, 268, tone)
    storey(picture, 50, 276, 350, 420, 3, { true, false, true }, tone)
    ivy(picture, dice, 66, 420, 46)
    return weathered(picture)
end

---A house whose roof has fallen in.
function houses.wreck()
    local picture, dice, shell = Picture.new(440, 520), noise.dice(71), Picture.new(440, 520)
    for i, reach in ipairs({ 1, 1, 0.72, 0.4 }) do
        local x = 10 + i * 44
        timber.brace(picture, { x, 210, x + 120 * reach, 210 - 180 * reach }, 6, 0.1)
    end
    timber.brace(picture, { 150, 36, 252, 44 }, 6, 0.15)
    timber.brace(picture, { 216, 36, 372, 330 }, 6, 0.15)
    timber.brace(picture, { 96, 120, 286, 132 }, 5, 0.1)
    picture:fill(shape.worn(shape.polygon({ 20, 212, 128, 52, 168, 60, 140, 130, 168, 160, 150, 212 }), 7, 15), SLATE)

    shell:fill(shape.worn(shape.box(50, 340, 410, 524), 1.5, 12), STONE)
    storey(shell, 40, 206, 420, 348, 4, { false, true, false, false }, color.hex(0xa9b8b4))
    window(shell, 130, 432)
    shell:fill(shape.arch(290, 378, 58, 524), surfaces.blocks(surfaces.shaded(color.granite, 0.2), 27, 30))
    shell:erase(shape.arch(290, 392, 44, 524))
    local fallen = { 232, 180, 262, 262, 318, 280, 346, 344, 392, 362, 404, 440, 460, 470, 460, 180 }
    shell:erase(shape.worn(shape.polygon(fallen), 9, 17))
    picture:paste(shell, 0, 0)
    ivy(picture, dice, 236, 224, 44)
    ivy(picture, dice, 372, 366, 34)
    return weathered(picture)
end

---What is left of a chapel: one wall, and its windows.
function houses.chapel()
    local picture, dice = Picture.new(420, 620), noise.dice(72)
    local dressed = surfaces.blocks(surfaces.shaded(color.granite, 0.22), 26, 30)
    picture:fill(shape.worn(shape.polygon({ 40, 630, 44, 210, 90, 180, 176, 24, 214, 40, 236, 104, 282, 128, 292, 250,
        334, 282, 342, 420, 392, 470, 410, 630 }), 5, 15), STONE)
    picture:fill(shape.polygon({ 12, 624, 14, 430, 34, 396, 36, 230, 50, 150, 66, 230, 66, 624 }), dressed)

    picture:fill(shape.ellipse(184, 190, 66), dressed)
    for petal = 0, 7 do
        local dx, dy = math.sin(petal * math.pi / 4), math.cos(petal * math.pi / 4)
        picture:erase(shape.stroke({ 184 + 22 * dx, 190 + 22 * dy, 184 + 42 * dx, 190 + 42 * dy }, 5, 12.5))
    end
    picture:erase(shape.ellipse(184, 190, 11))
    picture:fill(shape.lancet(184, 272, 96, 630), dressed)
    picture:glaze(shape.lancet(184, 286, 84, 630), color.faded(color.night, 0.45))
    picture:erase(shape.lancet(184, 298, 75, 630))

    ivy(picture, dice, 268, 134, 40)
    ivy(picture, dice, 150, 318, 40)
    ivy(picture, dice, 362, 446, 44)
    return weathered(picture)
end

---Twelve metres between its walls, in the middle of the picture.
function houses.inn()
    local picture, dice, tone = Picture.new(896, 720), noise.dice(73), color.hex(0xd8c6a8)
    chimney(picture, 668, 44, 200)
    picture:fill(shape.worn(shape.box(64, 500, 832, 724), 1.5, 12), STONE)
    for _, x in ipairs({ 180, 308, 588, 716 }) do
        window(picture, x, 620)
    end
    picture:fill(shape.arch(448, 562, 44, 724), surfaces.blocks(color.hex(0x95645c), 24, 12))
    storey(picture, 52, 330, 844, 506, 9, { false, true, false, true, false, true, false, true }, tone)

    shadow_below(picture, 0, 896, 334, 60)
    local roof = { 8, 338, 84, 268, 176, 128, 448, 138, 720, 128, 812, 268, 888, 338 }
    picture:fill(shape.worn(shape.polygon(roof), 2, 11), SLATE)
    timber.brace(picture, { 168, 126, 448, 142, 728, 126 }, 6, DARK_OAK)
    timber.board(picture, 8, 332, 888, 343, 0.3)
    gable(picture, 316, 60, 150, 333, tone)
    ivy(picture, dice, 800, 340, 56)
    ivy(picture, dice, 96, 508, 40)
    return weathered(picture)
end

local function shelf(picture, dice, left, right, y)
    local glazes = { color.ivy, color.crimson, color.brass, color.slate, color.hemp }
    for x = left + 14, right - 12, 21 do
        local height, girth, glaze = dice(20, 40), dice(6, 9), glazes[math.floor(dice(1, 6))]
        picture:fill(shape.box(x - 3, y - height, x + 3, y - 4, 1), surfaces.shaded(glaze, -0.3))
        picture:fill(shape.box(x - girth, y - height * dice(0.6, 0.9), x + girth, y + 2, 5), function(px)
            return surfaces.shaded(glaze, -0.15 - 0.3 * (px - x) / girth)
        end)
    end
    shadow_below(picture, left, right, y + 7, 18)
    timber.board(picture, left, y, right, y + 8, 0.8)
end

local function hearth(picture, x)
    local stone = surfaces.blocks(color.hex(0x9a8c90), 34, 21)
    picture:fill(shape.polygon({ x - 84, 724, x - 84, 590, x - 46, 500, x - 40, 160, x + 40, 160,
        x + 46, 500, x + 84, 590, x + 84, 724 }), stone)
    picture:fill(shape.arch(x, 618, 56, 724), color.downwards(620, color.night, 720, color.hex(0x4a2428)))
    shadow_below(picture, x - 84, x + 84, 602, 16)
    timber.board(picture, x - 96, 588, x + 96, 603, 0.7)
    timber.brace(picture, { x - 32, 716, x + 26, 704 }, 6, 0.1)
    timber.brace(picture, { x + 34, 716, x - 22, 706 }, 6, 0.3)
end

---The same house, with its front taken off.
function houses.taproom()
    local picture, dice = Picture.new(896, 720), noise.dice(74)
    chimney(picture, 668, 44, 200)
    picture:fill(shape.polygon({ 64, 724, 64, 310, 184, 140, 712, 140, 832, 310, 832, 724 }), function(x, y)
        local board = math.floor(x / 30)
        return x % 30 < 1.5 and color.bark or timber.grain(0.45 + 0.3 * noise.at(board, 1), board, true)(x, y)
    end)
    picture:fill(shape.box(64, 330, 832, 650), surfaces.plaster(color.hex(0xcdb394)))
    for x = 70, 830, 151 do
        timber.board(picture, x - 8, 330, x + 8, 724, 0.35)
        timber.brace(picture, { x, 330, x + (448 - x) * 0.3, 146 }, 7, DARK_OAK)
    end
    for _, y in ipairs({ 322, 646 }) do
        shadow_below(picture, 64, 832, y + 12, 30)
        timber.board(picture, 64, y, 832, y + 13, 0.45)
    end

    hearth(picture, 668)
    window(picture, 296, 408)
    window(picture, 448, 250)
    shelf(picture, dice, 236, 360, 572)
    shelf(picture, dice, 236, 360, 626)
    shelf(picture, dice, 388, 508, 420)
    shelf(picture, dice, 590, 660, 580)
    return picture
end

return houses
