-- What lies behind the town: a moon in broken cloud, mountains, roofs and birds. These are drawn unlit.
local Picture = require("art.source.picture")
local color = require("art.source.color")
local noise = require("art.source.noise")
local plants = require("art.source.plants")
local shape = require("art.source.shape")

local storm = {}

local MOON_X, MOON_Y, MOON_RADIUS = 600, 132, 62

local function moonward(x, y, reach)
    return math.exp(-math.max(0, math.sqrt((x - MOON_X) ^ 2 + (y - MOON_Y) ^ 2) - MOON_RADIUS) / reach)
end

local function cloud_at(x, y)
    local curl = noise.smooth(x / 64 + y / 90, y / 38 - x / 170)
    local billow = noise.layered(x / 150 + y / 70 + 7 + 0.2 * curl, y / 48 - x / 700 + 0.22 * curl, 5)
    return billow + 0.34 * noise.ease(110, 0, y) - 0.36 * moonward(x, y + 14, 60) + 0.06
end

-- Thin cloud glows, and so does the side of thick cloud that faces the moon.
local function clouds(x, y)
    local here = cloud_at(x, y)
    if here < -0.08 then
        return color.faded(color.night, 0)
    end

    local away = math.sqrt((x - MOON_X) ^ 2 + (y - MOON_Y) ^ 2) + 1
    local facing = noise.ease(-0.04, 0.22, here - cloud_at(x + (MOON_X - x) / away * 9, y + (MOON_Y - y) / away * 7))
    local body = color.mix(color.hex(0x101a38), color.hex(0x386082), noise.ease(20, 330, y) + 0.3 * moonward(x, y, 120))
    local lit = (0.6 * facing + 0.5 * noise.ease(0.2, 0, here)) * (0.1 + 0.9 * moonward(x, y, 130))
    return color.faded(color.mix(body, color.moonlight, math.min(lit, 1)), 0.94 * noise.ease(-0.08, 0.16, here))
end

function storm.night()
    local picture = Picture.new(1152, 480)
    local air = { { 0, color.hex(0x0c1430) }, { 140, color.hex(0x1b3560) }, { 300, color.hex(0x3f7596) },
        { 480, color.hex(0x5c96ac) } }
    picture:fill(nil, function(x, y)
        local halo = color.mix(color.along(air, y), color.hex(0x4f9cc0), 0.75 * moonward(x, y, 150))
        return color.mix(halo, color.moonlight, 0.7 * moonward(x, y, 34))
    end)
    picture:fill(shape.ellipse(MOON_X, MOON_Y, MOON_RADIUS), function(x, y)
        local seas = noise.ease(-0.05, 0.35, noise.layered(x / 30, y / 27 + 4, 4))
        return color.mix(color.hex(0xf0fcf6), color.hex(0xb4d6e2), seas * 0.7)
    end)
    picture:fill(nil, clouds)
    return picture
end

-- One mountain. A crooked spur runs down from its peak, and parts its lit face from its dark one.
local function mountain(picture, x, peak, haze)
    local function skyline(px)
        local off = math.abs(px - x)
        return peak + off ^ 0.9 * 1.35 + noise.layered(px / 46, x, 4) * math.min(off * 0.35, 24)
    end

    picture:fill(shape.land(x - 480, x + 480, picture.height + 4, skyline), function(px, py)
        local down = py - peak
        local fan = (px - x) / (down + 26)
        local gully = noise.layered(fan * 4.5 + x + 0.5 * noise.smooth(px / 17, py / 15), down / 80, 4)
        local lit = noise.ease(-0.03, 0.03, fan * 0.6 + gully * 0.8 + 0.16 * noise.smooth(down / 22, x))
            * noise.ease(210, 70, down)
        local snow = noise.ease(4, -4, down - 84 - 95 * noise.layered(fan * 7 + x, down / 34 + px / 60, 4))
        local rock = color.mix(color.hex(0x1f3a60), color.hex(0x2e5480), lit)
        local face = color.mix(rock, color.mix(color.hex(0x41699a), color.hex(0xb4dcec), lit), snow)
        return color.mix(face, color.haze, math.min(1, haze + noise.ease(70, 300, py + gully * 8)))
    end)
end

function storm.mountains()
    local picture = Picture.new(1536, 340, true)
    for _, top in ipairs({ { 130, 84 }, { 640, 92 }, { 930, 104 }, { 1380, 76 } }) do
        mountain(picture, top[1], top[2], 0.42)
    end
    for _, top in ipairs({ { 1150, 34 }, { 400, 8 }, { 770, 110 } }) do
        mountain(picture, top[1], top[2], 0.04)
    end
    return picture
end

local function far_house(picture, dice, x, eaves, reach, body)
    local peak = eaves - reach * dice(1, 1.7)
    picture:fill(shape.box(x - reach, eaves, x + reach, picture.height + 2), body)
    picture:fill(shape.polygon({ x - reach * 1.2, eaves + 2, x - reach * 0.5, (eaves + peak) / 2 + 2,
        x + dice(-2, 2), peak, x + reach * 0.5, (eaves + peak) / 2 + 2, x + reach * 1.2, eaves + 2 }), body)
    picture:fill(shape.box(x + reach * 0.4, peak + dice(0, 9), x + reach * 0.68, eaves), body)
    if dice(0, 1) < 0.3 then
        picture:erase(shape.worn(shape.ellipse(x - reach * 0.4, peak + reach * 0.3, reach * 0.6), 4, 6))
        picture:fill(shape.stroke({ x - reach, eaves, x, peak }, reach / 22), body)
    end
end

local function spire(picture, x, top, reach, body)
    local eaves = top + reach * 5
    picture:fill(shape.box(x - reach, eaves, x + reach, picture.height + 2), body)
    picture:fill(shape.polygon({ x - reach * 1.3, eaves + 2, x - reach * 0.45, eaves - reach * 1.4, x, top,
        x + reach * 0.45, eaves - reach * 1.4, x + reach * 1.3, eaves + 2 }), body)
    for side = -1, 1, 2 do
        picture:erase(shape.lancet(x + side * reach * 0.42, eaves + reach * 0.5, reach * 0.24, eaves + reach * 2.1))
        local pinnacle = { x + side * reach, eaves + 9, x + side * reach * 1.05, eaves - reach * 1.5 }
        picture:fill(shape.stroke(pinnacle, 2.4, 0.2), body)
    end
end

-- A town's skyline in one tone, sinking into mist, with a few windows still alight.
local function skyline(picture, seed, size, spires, body, mist)
    local dice, width, height = noise.dice(seed), picture.width, picture.height
    local function eaves(x)
        return height - size * (3.6 + 1.9 * noise.smooth(x / width * 7, seed, 7))
    end
    picture:fill(shape.land(0, width, height + 2, function(x)
        return eaves(x) + size * 0.3
    end), body)
    for x = 0, width - 1, size * 1.7 do
        if dice(0, 1) < 0.2 then
            plants.fir(picture, dice, x, eaves(x) + size * 2, size * dice(3.5, 5), body)
        end
        far_house(picture, dice, x, eaves(x) + size * dice(-0.4, 0.8), size * dice(0.75, 1.15), body)
    end
    for _, x in ipairs(spires) do
        spire(picture, x, dice(2, 26), size * 0.66, body)
    end

    picture:rim(1, -2, color.faded(color.moonlight, 0.35))
    picture:glaze(nil, color.downwards(height - size * 4.6, color.faded(mist, 0), height, mist))
    for _ = 1, width // 46 do
        local x = dice(0, width)
        local y = eaves(x) + size * dice(0.7, 2)
        picture:glaze(shape.arch(x, y, size * 0.1, y + size * 0.34), color.hex(0xffc274, dice(0.5, 1)))
    end
    return picture
end

function storm.spires()
    local picture = Picture.new(1280, 170, true)
    return skyline(picture, 90, 15, { 150, 610, 668, 1010 }, color.hex(0x2b4e74), color.hex(0x4a7f9c))
end

function storm.roofs()
    local picture = Picture.new(1536, 270, true)
    return skyline(picture, 91, 28, { 330, 1180 }, color.hex(0x182c4e), color.hex(0x2f587a))
end

function storm.boulder()
    local picture = Picture.new(24, 24)
    picture:fill(shape.polygon({ 3, 8, 11, 2, 20, 5, 22, 15, 14, 22, 4, 18 }), color.hex(0x1f3a60))
    picture:fill(shape.polygon({ 11, 2, 20, 5, 22, 15, 13, 11 }), color.hex(0x41699a))
    return picture
end

local function bird_frame(phase)
    local picture, lift, lag = Picture.new(64, 56), math.sin(phase), math.sin(phase - 0.9)
    local y = 28 + 2 * lift
    for _, shift in ipairs({ 5, 0 }) do
        picture:fill(shape.blob({ 41, y, 41, y, 42 + shift, y - 13 * lift, 22 + shift * 2, y - 27 * lag,
            22 + shift * 2, y - 27 * lag, 28 + shift, y - 9 * lift, 26, y + 1, 26, y + 1 }), color.white)
    end
    picture:fill(shape.stroke({ 38, y + 1, 16, y + 2 }, 4.5, 1), color.white)
    picture:fill(shape.stroke({ 45, y - 1, 56, y + 1 }, 3.6, 0.2), color.white)
    picture:fill(shape.polygon({ 22, y, 6, y - 2, 10, y + 2, 6, y + 6, 22, y + 4 }), color.white)
    return picture
end

---White, to be tinted. One row of eight.
function storm.bird()
    local frames = {}
    for i = 1, 8 do
        frames[i] = bird_frame(i / 4 * math.pi)
    end
    return Picture.sheet(frames, 8)
end

return storm
