-- The hero and the sootling, frame by frame, facing right. 80 pixels a metre.
local Picture = require("art.source.picture")
local color = require("art.source.color")
local noise = require("art.source.noise")
local shape = require("art.source.shape")

local creatures = {}

local TURN = 2 * math.pi
local HERO_X, HERO_FEET = 80, 150

---@class Pose
---@field phase number of the cloth's flutter, in radians
---@field bob number how far the body is lowered
---@field lean number how far the head is ahead of the feet
---@field trail number how far the cloth streams behind, from 0 to 1
---@field lift number how far the cloth is blown upwards, from -1 to 1
---@field feet number[][] each from the point between them on the ground
---@field blink? boolean

-- Takes points of a figure that stands upright at (0, 0) to the frame.
local function posed(pose, points)
    local placed = {}
    for i = 1, #points, 2 do
        placed[i] = HERO_X + points[i] - pose.lean * points[i + 1] / 100
        placed[i + 1] = HERO_FEET + points[i + 1] + pose.bob
    end
    return placed
end

local function leg(picture, pose, foot, paint)
    local x, y, hip = HERO_X + foot[1], HERO_FEET + foot[2] - 3, posed(pose, { 0, -38 })
    local knee_x, knee_y = (hip[1] + x) / 2 + 2 - foot[2] * 0.7, (hip[2] + y) / 2
    picture:fill(shape.stroke({ hip[1], hip[2], knee_x, knee_y, x, y }, 5, 3), paint)
    picture:fill(shape.stroke({ x - 1, y - 0.5, x + 7, y + 1 }, 3.6, 2.2), paint)
end

local function scarf(picture, pose, length, paint)
    local points = {}
    for knot = 0, 5 do
        local reach, flutter = knot * length / 5, math.sin(pose.phase - knot * 1.3 + length) * knot * (0.5 + pose.trail)
        points[#points + 1] = -8 - reach * (0.62 + 0.38 * pose.trail)
        points[#points + 1] = -72 + reach * (0.72 * (1 - pose.trail) - 0.7 * pose.lift) + flutter
    end
    picture:fill(shape.stroke(posed(pose, points), 5.5, 1.2), paint)
end

local function cloak(picture, pose)
    local back, hem = -27 - 15 * pose.trail, -19 - 9 * pose.lift
    local function ripple(offset)
        return math.sin(pose.phase + offset) * (1 + 2.5 * pose.trail)
    end

    local tail_y = hem - 12 * pose.trail + ripple(0)
    local outline = posed(pose, { -11, -80, 13, -80, 19, -58, 23 + 4 * pose.lift, hem - 4, 20, hem,
        8, hem + 3 + ripple(3), -2, hem - 2 + ripple(2), back / 2, hem + 3 + ripple(1),
        back, tail_y, back, tail_y, back * 0.6, -52 })
    picture:fill(shape.blob(outline), color.downwards(70, color.linen, 140, color.hex(0xcfa6b0)))

    local shadow = color.hex(0x7a5a98, 0.4)
    picture:glaze(shape.stroke(posed(pose, { -8, -70, back * 0.45, -46, back * 0.75, tail_y }), 1, 5), shadow)
    picture:glaze(shape.stroke(posed(pose, { 1, -62, 0, -44, -3, hem }), 0.2, 2.6), shadow)
end

local function head(picture, pose)
    local tip_x, tip_y = -35 - 3 * pose.trail, -101 - 9 * pose.trail - 8 * pose.lift + 2 * math.sin(pose.phase + 1)
    local hood = posed(pose, { 24, -80, 27, -103, 12, -123, -12, -122, tip_x, tip_y, tip_x, tip_y,
        -19, -100, -20, -78, 2, -71 })
    picture:fill(shape.blob(hood), function(x)
        return color.mix(color.hex(0xc9a5b8), color.linen, noise.ease(52, 88, x - pose.lean))
    end)
    picture:fill(shape.blob(posed(pose, { 23, -80, 25, -100, 13, -111, -3, -100, -4, -80, 10, -76 })), color.night)

    for _, x in ipairs({ 7, 18 }) do
        local eye = posed(pose, { x, -92 })
        picture:fill(shape.ellipse(eye[1], eye[2], 2.5, pose.blink and 0.8 or 4.2), color.flame)
    end
    picture:fill(shape.stroke(posed(pose, { -14, -76, 2, -68, 18, -74 }), 5.5, 4), color.crimson)
end

-- The lantern hangs in the same place in every frame, so that its glow can be a node of its own.
local function lantern(picture, pose)
    local hand, wood = posed(pose, { 23, -52 }), color.hex(0x4a2b3c)
    local crook = { hand[1] - 9, hand[2] + 27, hand[1], hand[2], 119, 52, 129, 42, 137, 48, 136, 55 }
    picture:fill(shape.stroke(crook, 2, 1.5), wood)
    picture:fill(shape.ellipse(hand[1], hand[2], 4.2), color.night)

    picture:fill(shape.stroke({ 136, 54, 136, 62 }, 0.8), wood)
    picture:fill(shape.ellipse(136, 72, 8, 9.5), color.downwards(62, color.hex(0xffc060), 82, color.fire))
    picture:fill(shape.ellipse(136, 73, 4.4, 5.6), color.hex(0xfffbe6))
    picture:fill(shape.polygon({ 129, 65, 136, 58, 143, 65 }), wood)
    picture:fill(shape.box(132, 80, 140, 83, 1), wood)
end

---@param pose Pose
local function hero_frame(pose)
    local picture = Picture.new(160, 160)
    scarf(picture, pose, 44, color.mix(color.crimson, color.night, 0.3))
    scarf(picture, pose, 58, color.crimson)
    leg(picture, pose, pose.feet[1], color.hex(0x2a1d3d))
    leg(picture, pose, pose.feet[2], color.hex(0x46304f))
    cloak(picture, pose)
    head(picture, pose)
    picture:rim(3, -1, color.hex(0xffc27a, 0.8))
    picture = picture:outlined(color.hex(0x2a1838, 0.9))
    lantern(picture, pose)
    return picture
end

local function running_foot(phase)
    return { 19 * math.cos(phase), -14 * math.max(0, -math.sin(phase - 0.5)) }
end

---Rows of eight: standing, running, and then four rising and four falling.
function creatures.hero()
    local frames = {}
    for i = 1, 8 do
        local phase = (i - 1) / 8 * TURN
        frames[i] = hero_frame({ phase = phase, bob = 1 + math.sin(phase), lean = 0, trail = 0.12, lift = 0,
            feet = { { 6, 0 }, { -7, 0 } }, blink = i == 8 })
        frames[8 + i] = hero_frame({ phase = phase, bob = -2.5 * math.cos(2 * phase), lean = 11, trail = 1, lift = 0.1,
            feet = { running_foot(phase + math.pi), running_foot(phase) } })
    end
    for i = 1, 4 do
        local phase = i / 4 * TURN
        frames[16 + i] = hero_frame({ phase = phase, bob = -2, lean = 4, trail = 0.4, lift = -0.5,
            feet = { { 10, -11 }, { -10, 0 } } })
        frames[20 + i] = hero_frame({ phase = phase, bob = 0, lean = 2, trail = 0.65, lift = 1,
            feet = { { 11, -1 }, { -8, -6 } } })
    end
    return Picture.sheet(frames, 8)
end

local function sootling_frame(phase)
    local picture, dice, soot = Picture.new(112, 88), noise.dice(50), color.hex(0x090714)
    local y = 50 + 1.5 * math.sin(2 * phase)
    for limb = 0, 3 do
        local hip, swing = 38 + limb * 12, phase + limb * math.pi
        local foot = hip + (limb - 1.5) * 7 + 7 * math.cos(swing)
        picture:fill(shape.stroke({ hip, y + 10, foot + (limb - 1.5) * 4, y + 16, foot,
            85 - 6 * math.max(0, -math.sin(swing)) }, 3, 1.2), soot)
    end

    for spine = 1, 54 do
        local angle, reach = spine / 54 * TURN, dice(31, 43) + 2 * math.sin(phase + spine)
        local rise = math.sin(angle) * reach * (math.sin(angle) > 0 and 0.6 or 0.98)
        picture:fill(shape.stroke({ 56, y, 52 + math.cos(angle) * reach * 1.1, y + rise }, 13, 0.1), soot)
    end
    picture:rim(1, -2, color.hex(0xb98cf0, 0.8))

    for _, eye in ipairs({ { 60, 6 }, { 76, 5 } }) do
        picture:fill(shape.ellipse(eye[1], y - 1, eye[2], eye[2] * 1.15), color.fungus)
        picture:fill(shape.ellipse(eye[1] + 1.5, y - 1, 1.6, 4), soot)
    end
    picture:fill(shape.polygon({ 51, y - 12, 84, y - 12, 84, y - 7, 69, y - 2, 51, y - 8 }), soot)
    return picture
end

---One row of six, walking.
function creatures.sootling()
    local frames = {}
    for i = 1, 6 do
        frames[i] = sootling_frame(i / 6 * TURN)
    end
    return Picture.sheet(frames, 6)
end

return creatures
