-- The sky, and the silhouettes that stand between it and the path.
local Picture = require("art.source.picture")
local color = require("art.source.color")
local noise = require("art.source.noise")
local plants = require("art.source.plants")
local shape = require("art.source.shape")

local backdrop = {}

local SUN_X, SUN_Y = 590, 232

-- Sinks whatever is painted into its distance's mist, from `top` down to `bottom`.
local function mist(picture, distance, top, bottom)
    picture:glaze(nil, function(x, y)
        local drift = noise.layered(x / picture.width * 6, y / 30, 2, 6) * 22 * noise.ease(bottom, bottom - 50, y)
        return color.faded(distance.mist, noise.ease(top, bottom, y + drift))
    end)
end

local function sunward(x, y, reach)
    local dx, dy = (x - SUN_X) / 1.7, y - SUN_Y
    return math.exp(-math.sqrt(dx * dx + dy * dy) / reach)
end

local function stars(picture)
    local dice = noise.dice(1)
    for _ = 1, 260 do
        local x, y = dice(0, picture.width), dice(0, 190)
        local brightness = dice(0.15, 1) * noise.ease(190, 40, y) * (1 - sunward(x, y, 150))
        picture:fill(shape.ellipse(x, y, dice(0.2, 0.65)), color.hex(0xffeedd, brightness))
    end
end

-- Long thin clouds, dark above and lit from below.
local function clouds(picture)
    local function thickness(x, y)
        local band = noise.ease(50, 130, y) * noise.ease(300, 215, y)
        local curl = noise.smooth(x / 60, y / 30) * 0.3
        return noise.layered(x / 210 + 3, (y + x * 0.035) / 19 + curl, 4) - 0.8 + band * 0.74
    end

    local shade = { { 60, color.hex(0x3c2a62) }, { 170, color.hex(0x8d447c) }, { 270, color.hex(0xe4787a) } }
    picture:fill(shape.box(0, 50, picture.width, 300), function(x, y)
        local here = thickness(x, y)
        local lit = here > 0 and noise.ease(-0.03, 0.3, here - thickness(x, y + 3.5)) or 0
        local light = color.mix(color.hex(0xe2677f), color.hex(0xffdca0), sunward(x, y, 170))
        return color.faded(color.mix(color.along(shade, y), light, lit), 0.8 * noise.ease(0, 0.22, here))
    end)
end

function backdrop.sky()
    local picture = Picture.new(1024, 368)
    local dusk = {
        { 0, color.hex(0x14143a) }, { 75, color.hex(0x2b2259) }, { 150, color.hex(0x643677) },
        { 215, color.hex(0xb9527f) }, { 275, color.hex(0xf3837a) }, { 340, color.hex(0xffb884) },
    }
    picture:fill(nil, function(x, y)
        local blush = color.mix(color.along(dusk, y), color.hex(0xff5f86), sunward(x, y, 90) * noise.ease(0, 170, y))
        local glow = color.mix(blush, color.hex(0xff9a5c), math.min(1, 1.7 * sunward(x, y, 48)))
        return color.mix(glow, color.hex(0xffe2a6), math.min(1, 2.2 * sunward(x, y, 28)))
    end)
    stars(picture)
    picture:fill(shape.ellipse(SUN_X, SUN_Y, 47), color.downwards(190, color.hex(0xfffbe0), 280, color.hex(0xffdc98)))
    clouds(picture)
    return picture
end

---The sky that the game ends under, at half the size.
function backdrop.morning()
    local picture = Picture.new(512, 240, true)
    local day = { { 0, color.hex(0x4f8fd8) }, { 80, color.hex(0x9cc4e8) }, { 140, color.hex(0xffe0c0) },
        { 200, color.hex(0xffc490) } }
    picture:fill(nil, function(x, y)
        local away = math.sqrt((x - 340) ^ 2 + (y - 104) ^ 2)
        local cloud = noise.ease(0.08, 0.5, noise.layered(x / 64, y / 11, 4, 8)) * noise.ease(190, 60, y)
        local sky = color.mix(color.along(day, y), color.hex(0xfff0e4), 0.75 * cloud)
        local glow = color.mix(sky, color.hex(0xffe9a8), noise.ease(150, 0, away) ^ 2)
        return color.mix(glow, color.white, noise.ease(25, 20, away))
    end)
    return picture
end

function backdrop.peaks()
    local picture = Picture.new(1280, 160, true)
    for ridge, haze in ipairs({ 0.5, 0.05 }) do
        local function skyline(x)
            local great = math.abs(noise.smooth(x / 160, ridge * 7, 8))
            local small = math.abs(noise.smooth(x / 64, ridge, 20))
            return ridge * 30 - 22 + (great + 0.3 * small) * 78 + noise.layered(x / 20, ridge, 3, 64) * 4
        end
        local body = color.mix(color.peaks.body, color.peaks.mist, haze)
        local paint = color.downwards(ridge * 25, body, 105 + ridge * 25, color.peaks.mist)
        picture:fill(shape.land(0, 1280, 170, skyline), paint)
    end
    return picture
end

local function tower(picture, dice, x, top, radius)
    local body = color.citadel.body
    picture:fill(shape.box(x - radius, top, x + radius, picture.height), body)
    picture:fill(shape.box(x - radius - 2.5, top, x + radius + 2.5, top + 6), body)
    picture:fill(shape.polygon({ x - radius - 1, top, x - radius * 0.3, top - radius * 1.7, x, top - radius * 4.6,
        x + radius * 0.3, top - radius * 1.7, x + radius + 1, top }), body)
    for side = -1, 1, 2 do
        local pinnacle = x + side * (radius + 1)
        picture:fill(shape.stroke({ pinnacle, top + 9, pinnacle, top - radius }, 2, 0.2), body)
    end

    picture:erase(shape.lancet(x, top + 12, radius * 0.28, top + 14 + radius * 1.3))
    for y = top + 50, 230, 31 do
        if dice(0, 1) < 0.45 then
            picture:fill(shape.lancet(x + dice(-0.4, 0.4) * radius, y, 1.6, y + 7), color.hex(0xffc98a))
        end
    end
end

function backdrop.citadel()
    local picture, dice, body = Picture.new(400, 380), noise.dice(2), color.citadel.body
    picture:fill(shape.box(40, 222, 350, 300), body)
    for x = 52, 340, 19 do
        picture:erase(shape.arch(x, 229, 6.5, 262))
    end
    picture:fill(shape.polygon({ 120, 300, 120, 190, 165, 158, 232, 158, 262, 196, 262, 300 }), body)

    local towers = { { 192, 82, 16 }, { 158, 128, 10 }, { 228, 118, 9 }, { 116, 160, 12 }, { 272, 166, 11 },
        { 48, 204, 9 }, { 346, 196, 8 } }
    for _, place in ipairs(towers) do
        tower(picture, dice, table.unpack(place))
    end
    picture:fill(shape.worn(shape.polygon({ 0, 390, 34, 272, 110, 252, 280, 250, 360, 268, 400, 390 }), 7, 22), body)

    picture:rim(2, -1, color.faded(color.sunlight, 0.5))
    mist(picture, color.citadel, 110, 370)
    picture:erase(nil, function(_, y)
        return noise.ease(310, 378, y)
    end)
    return picture
end

-- Two storeys of arches from `left`, broken off at both ends.
local function arcade(picture, dice, left, bays)
    local body, right = color.aqueduct.body, left + bays * 96
    picture:fill(shape.box(left, 22, right, picture.height), body)
    for x = left, right, 32 do
        picture:erase(shape.arch(x + 16, 38, 10.5, 76))
        picture:erase(shape.worn(shape.ellipse(x + dice(0, 32), 14, dice(6, 26), dice(4, 15)), 4, 9))
    end
    for x = left, right - 1, 96 do
        picture:erase(shape.arch(x + 48, 96, 36, picture.height + 2))
        picture:fill(shape.box(x - 15, 132, x + 15, 138), body)
    end
    picture:erase(shape.worn(shape.polygon({ left - 30, 0, left + 105, 0, left + 66, 78, left - 30, 110 }), 9, 14))
    picture:erase(shape.worn(shape.polygon({ right + 30, 0, right - 70, 0, right - 34, 92, right - 50, 150,
        right + 30, 190 }), 9, 14))

    for _ = 1, bays * 4 do
        plants.vine(picture, dice, dice(left + 60, right - 60), 92, dice(16, 62), 4, body)
    end
    for _ = 1, bays do
        plants.foliage(picture, dice, dice(left + 120, right - 90), 25, dice(9, 20), 3.5, body)
    end
end

local function hills(picture, seed, height, swell, paint)
    local function skyline(x)
        return height + swell * noise.layered(x / picture.width * 5, seed, 3, 5)
    end
    picture:fill(shape.land(0, picture.width, picture.height + 9, skyline), paint)
    return skyline
end

function backdrop.aqueduct()
    local picture, dice, body = Picture.new(1536, 256, true), noise.dice(3), color.aqueduct.body
    arcade(picture, dice, 40, 5)
    arcade(picture, dice, 1030, 3)

    local ground = hills(picture, 3, 190, 24, body)
    for x = 0, picture.width, 9 do
        if noise.smooth(x / 128, 5, 12) > -0.25 then
            plants.fir(picture, dice, x + dice(-4, 4), ground(x) + 8, dice(24, 62), body)
        end
    end
    picture:rim(1, -2, color.faded(color.sunlight, 0.4))
    mist(picture, color.aqueduct, 50, 250)
    return picture
end

function backdrop.woods()
    local picture, dice, body = Picture.new(1408, 224, true), noise.dice(4), color.woods.body
    local ground = hills(picture, 9, 150, 22, body)
    for x = 0, picture.width, 16 do
        local vigour = noise.smooth(x / 176, 2, 8)
        if vigour > -0.1 then
            plants.fir(picture, dice, x + dice(-7, 7), ground(x) + 10, dice(0.55, 1) * (70 + 75 * vigour), body)
        else
            plants.foliage(picture, dice, x, ground(x), dice(10, 26), 4.5, body)
        end
    end
    picture:rim(1, -2, color.hex(0xe0808a, 0.3))
    mist(picture, color.woods, 90, 220)
    return picture
end

local function branch(picture, dice, x, y, angle, length, radius)
    local bend = angle + dice(-0.5, 0.5)
    local middle_x, middle_y = x + math.sin(angle) * length / 2, y - math.cos(angle) * length / 2
    local end_x, end_y = middle_x + math.sin(bend) * length / 2, middle_y - math.cos(bend) * length / 2
    picture:fill(shape.stroke({ x, y, middle_x, middle_y, end_x, end_y }, radius, radius * 0.62), color.near.body)

    if radius > 3.4 then
        branch(picture, dice, end_x, end_y, bend * 0.8 - dice(0.4, 0.85), length * dice(0.6, 0.8), radius * 0.6)
        branch(picture, dice, end_x, end_y, bend * 0.8 + dice(0.4, 0.85), length * dice(0.6, 0.8), radius * 0.6)
        return
    end
    plants.foliage(picture, dice, end_x, end_y, dice(30, 48), 7, color.near.body)
    plants.vine(picture, dice, end_x + dice(-25, 25), end_y + 14, dice(25, 130), 5.5, color.near.body)
end

local function finish_near(picture)
    picture:rim(2, -2, color.hex(0xe98a80, 0.55))
    mist(picture, color.near, picture.height - 260, picture.height + 20)
    return picture
end

function backdrop.tree()
    local picture, dice = Picture.new(660, 560), noise.dice(12)
    picture:fill(shape.worn(shape.stroke({ 332, 590, 360, 470, 316, 390, 346, 300 }, 40, 17), 3, 26), color.near.body)
    branch(picture, dice, 346, 304, -0.55, 108, 14)
    branch(picture, dice, 346, 304, 0.6, 116, 14)
    branch(picture, dice, 332, 400, -1.25, 84, 5.5)
    return finish_near(picture)
end

local function masonry_lines(picture)
    picture:glaze(nil, function(x, y)
        local course = math.floor(y / 22)
        local along = x / 40 + noise.at(course, 0)
        local joint = y % 22 < 1.5 or along % 1 < 0.04
        local tone = noise.at(math.floor(along), course)
        return joint and color.faded(color.night, 0.3) or color.hex(0x6a5596, 0.16 * tone)
    end)
end

function backdrop.gate()
    local picture, dice, body = Picture.new(300, 480), noise.dice(6), color.near.body
    picture:fill(shape.worn(shape.polygon({ 26, 490, 30, 96, 62, 90, 66, 46, 112, 40, 128, 14, 176, 22, 190, 72,
        232, 88, 238, 170, 268, 186, 274, 490 }), 3.5, 13), body)
    picture:erase(shape.lancet(148, 150, 70, 490))
    for petal = 0, 5 do
        local angle = petal * math.pi / 3
        picture:erase(shape.ellipse(136 + 17 * math.sin(angle), 98 + 17 * math.cos(angle), 7.2))
    end
    picture:erase(shape.ellipse(136, 98, 6))
    for _, x in ipairs({ 52, 246 }) do
        picture:fill(shape.box(x - 33, 268, x + 33, 280, 2), body)
    end
    masonry_lines(picture)

    for _ = 1, 9 do
        local x = dice(95, 200)
        plants.vine(picture, dice, x, 150 + math.abs(x - 148) * 0.6, dice(30, 120), 6, body)
    end
    plants.foliage(picture, dice, 56, 90, 34, 6, body)
    plants.foliage(picture, dice, 246, 176, 26, 6, body)
    return finish_near(picture)
end

function backdrop.column()
    local picture, dice, body = Picture.new(96, 340), noise.dice(7), color.near.body
    picture:fill(shape.worn(shape.polygon({ 24, 350, 27, 18, 44, 8, 54, 34, 70, 42, 73, 350 }), 2.5, 11), body)
    for x = 34, 66, 10 do
        picture:glaze(shape.box(x, 0, x + 2.5, 340), color.hex(0x6a5596, 0.2))
    end
    plants.foliage(picture, dice, 56, 46, 22, 5.5, body)
    plants.vine(picture, dice, 76, 52, 110, 6, body)
    return finish_near(picture)
end

return backdrop
