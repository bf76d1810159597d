-- The moths, the puffcap and the brambles: all that the soot has grown. 64 pixels a metre unless it says otherwise.
local Picture = require("art.source.picture")
local color = require("art.source.color")
local noise = require("art.source.noise")
local shape = require("art.source.shape")

local foes = {}

local SOOT, SHEEN, VENOM = color.hex(0x0d0a1c), color.hex(0xb98cf0, 0.85), color.hex(0xff5fa8)
local ROOT_X, ROOT_Y = 10, 170

local function eyespot(picture, x, y, size)
    local rings = { { 1, color.hex(0xc9a5e8) }, { 0.88, SOOT }, { 0.68, color.hex(0x2b9db8) }, { 0.5, color.fungus } }
    for _, ring in ipairs(rings) do
        picture:fill(shape.worn(shape.ellipse(x, y, size * ring[1], size * ring[1] * 0.9), 1.2, 5), ring[2])
    end
    picture:fill(shape.ellipse(x, y, size * 0.14, size * 0.42), SOOT)
end

local function wing_scales(x, y)
    local reach, turn = math.sqrt((x - ROOT_X) ^ 2 + (y - ROOT_Y) ^ 2), math.atan(y - ROOT_Y, x - ROOT_X)
    local bands = { { 20, SOOT }, { 120, color.hex(0x33245c) }, { 168, color.hex(0x5b3f8e) }, { 176, SOOT },
        { 186, color.hex(0x40306e) }, { 250, color.hex(0x7a56a8) }, { 258, SOOT }, { 300, color.hex(0xa981c9) } }
    local tone = color.along(bands, reach + 7 * math.abs(math.sin(turn * 11)) + 5 * noise.smooth(turn * 60, reach / 30))
    return color.mix(tone, SOOT, 0.65 * noise.ease(0.14, 0, math.abs(math.sin(turn * 11))))
end

---A right wing, hinged 10 pixels from the left and 170 from the top. It is large, since the Smother wears it too.
function foes.wing()
    local picture = Picture.new(320, 352)
    local hind = { 8, 172, 8, 172, 150, 160, 224, 210, 196, 276, 150, 282, 168, 348, 168, 348, 104, 290, 36, 250 }
    picture:fill(shape.worn(shape.blob(hind), 4, 11), wing_scales)
    picture:glaze(nil, color.faded(SOOT, 0.25))
    local fore = { 6, 176, 6, 160, 90, 50, 220, 6, 314, 8, 314, 8, 272, 90, 262, 160, 170, 204 }
    picture:fill(shape.worn(shape.blob(fore), 3, 9), wing_scales)
    eyespot(picture, 200, 92, 31)
    eyespot(picture, 138, 236, 19)
    picture:rim(0, -4, SHEEN)
    return picture
end

---A moth's body from the front. Its wings join at the middle.
function foes.moth()
    local picture, dice = Picture.new(192, 320), noise.dice(71)
    for ring = 7, 0, -1 do
        local y = 186 + 15 * ring
        picture:fill(shape.worn(shape.ellipse(96, y, 33 - 0.48 * ring * ring, 17), 2, 3),
            color.downwards(y - 6, SOOT, y + 17, color.hex(0x5b3f8e)))
    end
    for _ = 1, 260 do
        local turn, reach = dice(0, 2 * math.pi), dice(26, 54)
        local x, y = math.cos(turn), math.sin(turn)
        picture:fill(shape.stroke({ 96 + 14 * x, 150 + 14 * y, 96 + reach * x, 154 + reach * y }, 4, 0.4),
            color.mix(SOOT, color.hex(0xc9a5e8), dice(0, 1) ^ 2 * reach / 54))
    end
    picture:fill(shape.worn(shape.ellipse(96, 128, 29, 26), 2, 3), SOOT)
    for side = -1, 1, 2 do
        for barb = 0, 16 do
            local t = barb / 16
            local x, y, length = 96 + side * (10 + 62 * t * t), 106 - 118 * t + 34 * t * t, 3 + 15 * math.sin(t * 3)
            picture:fill(shape.stroke({ x - side * length, y - length, x, y }, 0.5, 1.8), SHEEN)
            picture:fill(shape.stroke({ x + side * length, y + 2, x, y }, 0.5, 1.8), SHEEN)
        end
        local eye = { 4, 136, 10, 124, 27, 116, 27, 116, 24, 136, 12, 141 }
        for i = 1, #eye, 2 do
            eye[i] = 96 + side * eye[i]
        end
        picture:fill(shape.blob(eye), color.downwards(116, color.white, 138, color.fungus))
    end
    return picture
end

---A fungus that spits.
function foes.puffcap()
    local picture = Picture.new(96, 96)
    for _, root in ipairs({ 8, 26, 70, 88 }) do
        picture:fill(shape.stroke({ 48, 80, (48 + root) / 2, 86, root, 95 }, 7, 1), SOOT)
    end
    picture:fill(shape.blob({ 30, 94, 4, 70, 18, 36, 40, 28, 36, 8, 60, 8, 56, 28, 78, 36, 92, 70, 66, 94 }),
        color.downwards(10, color.hex(0x6a3578), 80, SOOT))
    picture:rim(1, -2, SHEEN)
    picture:fill(shape.ellipse(48, 12, 14, 6), VENOM)
    picture:fill(shape.ellipse(48, 11, 9, 3), SOOT)
    for _, spot in ipairs({ { 27, 46, 3.5 }, { 66, 42, 3 }, { 76, 56, 2.4 }, { 46, 38, 2.4 }, { 19, 62, 2 } }) do
        picture:fill(shape.ellipse(table.unpack(spot)), VENOM)
    end
    for side = -1, 1, 2 do
        picture:fill(shape.blob({ 48 + side * 4, 68, 48 + side * 22, 56, 48 + side * 22, 56, 48 + side * 17, 76 }),
            color.fungus)
    end
    return picture
end

function foes.brambles()
    local picture, dice = Picture.new(160, 88), noise.dice(72)
    for cane = 1, 9 do
        local from, span, high = dice(40, 120), dice(20, 34) * (cane % 2 * 2 - 1), dice(34, 70)
        local tone, x, y = color.mix(SOOT, color.hex(0x4a2458), cane / 9), from - span, 92
        for step = 1, 12 do
            local next_x, next_y = from - span * math.cos(step / 4.6), 90 - high * math.sin(step / 4.6)
            local side = step % 2 * 2 - 1
            local length = math.sqrt((next_x - x) ^ 2 + (next_y - y) ^ 2) * side / 11
            local thorn = shape.stroke({ x, y, x + (next_y - y) / length, y - (next_x - x) / length }, 2.4, 0.2)
            picture:fill(thorn, color.mix(tone, VENOM, 0.35 + cane / 14))
            picture:fill(shape.stroke({ x, y, next_x, next_y }, 4.2 - step / 4), tone)
            x, y = next_x, next_y
        end
    end
    return picture
end

return foes
