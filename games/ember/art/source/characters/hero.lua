-- The lantern bearer's bones and parts.
local Rig = require("art.source.characters.rig")
local animate = require("art.source.characters.hero_clips")
local color = require("art.source.color")
local noise = require("art.source.noise")
local shape = require("art.source.shape")

local INK, WARM, WOOD = color.hex(0x2a1838, 0.9), color.hex(0xffc27a, 0.8), color.hex(0x6a3d48)
local FOLD = color.hex(0x7a5a98, 0.4)

local function inked(picture)
    picture:rim(3, -1, WARM)
    return picture:outlined(INK)
end

local function disc(at, x, y, across, down)
    local centre = at({ x, y })
    return shape.ellipse(centre[1], centre[2], across, down)
end

local function cloth(frequency, drag, max_angle, flutter)
    return { spring_bone = { plane = true, frequency = frequency, damping = 0.5, gravity_scale = 0.6, drag = drag,
        max_angle = max_angle, flutter = flutter } }
end

-- Cloth that hangs behind the hero cannot swing forward through the body.
local function keep_behind(rig, bones, degrees)
    for _, name in ipairs(bones) do
        rig.nodes[rig.bones[name].id].bone_limit = { min = -120, max = degrees }
    end
end

local function leg(rig, side, x, z, shade)
    rig:bone(side .. " thigh", "hips", x, 62)
    rig:bone(side .. " shin", side .. " thigh", x + 4, 35)
    rig:bone(side .. " foot", side .. " shin", x, 8,
        { foot = { heel = { -0.06, -0.08, 0 }, toe = { 0.14, -0.08, 0 } } })
    rig:part(side .. " leg", { box = { x - 11, 2, x + 14, 72 }, cells = { 2, 8 }, z = z,
        bones = { side .. " thigh", side .. " shin" },
        paint = function(picture, at)
            picture:fill(shape.stroke(at({ x, 62, x + 4, 35, x + 4, 35, x, 10 }), 7, 3.4),
                color.mix(color.hex(0x5b4270), color.night, shade))
            local leather = color.mix(color.hex(0x8a4f4c), color.night, shade)
            picture:fill(shape.stroke(at({ x + 2, 22, x, 9 }), 5.2, 4.2), leather)
            picture:fill(shape.stroke(at({ x - 2, 24.5, x + 7, 23.5 }), 2.2), color.mix(color.hemp, color.night, shade))
            return inked(picture)
        end })
    rig:part(side .. " boot", { box = { x - 8, 0, x + 17, 16 }, z = z + 0.001, bones = { side .. " foot" },
        paint = function(picture, at)
            picture:fill(shape.blob(at({ x - 6, 1, x - 6, 1, x - 5, 13, x + 4, 13, x + 5, 8, x + 15, 8, x + 15, 1,
                x + 15, 1 })),
                color.mix(color.hex(0x8a4f4c), color.night, shade))
            picture:rim(2, -2, WARM)
            picture:fill(shape.stroke(at({ x - 5, 1.2, x + 14, 1.2 }), 1.4), INK)
        end })
end

local function arm(rig, side, points, z, shade)
    local x1, y1, x2, y2, x3, y3 = table.unpack(points)
    rig:bone(side .. " arm", "chest", x1, y1)
    rig:bone(side .. " forearm", side .. " arm", x2, y2)
    rig:bone(side .. " hand", side .. " forearm", x3, y3,
        side == "far" and { hand = { plane = true, palm = 0.04 } } or nil)
    rig:part(side .. " arm", { box = { math.min(x1, x2) - 10, y3 - 10, x3 + 10, y1 + 10 }, cells = { 4, 5 }, z = z,
        bones = { side .. " arm", side .. " forearm" },
        paint = function(picture, at)
            picture:fill(disc(at, x3, y3, 5), color.hex(0x241a36))
            local cuff = { x1, y1, x2, y2, x2, y2, x2 + (x3 - x2) * 0.55, y2 + (y3 - y2) * 0.55 }
            picture:fill(shape.stroke(at(cuff), 4.4, 5.6), color.mix(color.hex(0xeed6c6), color.hex(0x6a4a80), shade))
            return inked(picture)
        end })
end

local function cloak(rig)
    local back = rig:chain("cloak", "chest", { -9, 100, -16, 79, -22, 57, -28, 32 }, cloth(1.6, 3, 36, 0.45))
    keep_behind(rig, back, 3)
    local front = rig:chain("hem", "chest", { 8, 88, 12, 68, 14, 48 }, cloth(3.5, 2, 14, 0.3))
    rig:part("lining", { box = { -36, 26, 18, 104 }, cells = { 4, 6 }, z = -0.012, bones = back,
        paint = function(picture, at)
            picture:fill(shape.blob(at({ -9, 102, 6, 96, 8, 60, 2, 40, -8, 36, -15, 30, -22, 36, -33, 29, -33, 29, -22,
                70 })),
                color.downwards(10, color.hex(0x4a3060), 78, color.hex(0x8f668f)))
            return picture:outlined(INK)
        end })
    rig:part("cloak", { box = { -40, 26, 28, 112 }, cells = { 6, 7 }, z = 0.004,
        bones = { back[1], back[2], back[3], front[1], front[2], "chest" },
        paint = function(picture, at)
            picture:fill(shape.blob(at({ -12, 108, 14, 108, 20, 82, 24, 52, 23, 48, 12, 46, 2, 50, -8, 41, -17, 43, -25,
                34,
                -36, 31, -36, 31, -25, 72 })), color.downwards(10, color.linen, 84, color.hex(0xcfa6b0)))
            picture:glaze(shape.stroke(at({ -9, 96, -18, 66, -27, 34 }), 1, 5), FOLD)
            picture:glaze(shape.stroke(at({ 0, 86, -2, 66, -6, 42 }), 0.2, 3), FOLD)
            picture:rim(0, 4, color.faded(color.crimson, 0.9))
            return inked(picture)
        end })
end

local function scarf(rig, name, length, z, paint)
    local points = {}
    for knot = 0, 4 do
        points[2 * knot + 1], points[2 * knot + 2] = -10 - knot * length * 0.15, 104 - knot * length * 0.2
    end
    local bones = rig:chain(name, "chest", points, cloth(1.1, 7, 70, 0.45))
    keep_behind(rig, { bones[1] }, 0)
    keep_behind(rig, { bones[2] }, 25)
    rig:part(name, { box = { math.floor(points[9]) - 6, math.floor(points[10]) - 6, 0, 114 }, cells = { 6, 7 }, z = z,
        bones = bones,
        paint = function(picture, at)
            picture:fill(shape.stroke(at(points), 6, 1.6), paint)
            return picture:outlined(INK)
        end })
end

local function head(rig)
    rig:bone("head", "chest", 2, 104)
    rig:bone("eyes", "head", 18, 128)
    local tip = rig:chain("hood", "head", { -12, 146, -28, 145, -44, 138 }, cloth(3.5, 2, 20, 0.3))
    rig.bones.head.child = { x = 6, y = 150 }
    rig:part("hood", { box = { -48, 94, 38, 168 }, cells = { 7, 5 }, z = 0.008, bones = { "head", tip[1], tip[2] },
        paint = function(picture, at)
            picture:fill(shape.blob(at({ 30, 112, 34, 141, 15, 166, -15, 165, -44, 138, -44, 138, -23, 137, -25, 110, 2,
                101 })),
                function(x)
                    return color.mix(color.hex(0xc9a5b8), color.linen, noise.ease(12, 58, x))
                end)
            picture:fill(shape.blob(at({ 29, 112, 32, 137, 16, 151, -3, 137, -5, 112, 12, 107 })), color.night)
            picture:fill(shape.stroke(at({ -16, 108, 2, 99, 21, 105 }), 6.5, 5), color.crimson)
            return inked(picture)
        end })
    rig:part("eyes", { box = { 4, 120, 30, 136 }, z = 0.009, bones = { "eyes" },
        paint = function(picture, at)
            picture:fill(disc(at, 10, 127, 3.1, 5.2), color.flame)
            picture:fill(disc(at, 23, 127, 3.1, 5.2), color.flame)
        end })
end

local function lantern(rig)
    rig:bone("staff", "near hand", 33, 76)
    rig:bone("lantern", "staff", 71, 128,
        { spring_bone = { plane = true, frequency = 0.6, damping = 0.9, gravity_scale = 2.5, drag = 0.8, flutter = 0,
            max_angle = 150 } })
    rig:bone("ember", "lantern", 71, 106, { z = -0.03,
        sprite = { image = "art/glow.png", tint = { 1, 0.6, 0.2, 0.55 }, size = { 2.2, 2.2 }, blend = "additive" },
        surface = { lit = false, emissive = { 1, 1, 1 }, glow = 0.2 },
        light = { color = { 1, 0.77, 0.47 }, intensity = 2.6, radius = 8.5, ambient = 0.1, softness = 0.12,
            shafts = 0.3 } })
    rig:part("staff", { box = { 16, 36, 78, 150 }, z = 0.011, bones = { "staff" },
        paint = function(picture, at)
            picture:fill(shape.stroke(at({ 22, 42, 33, 76, 50, 132, 62, 146, 73, 138, 71, 128 }), 2.2, 1.5), WOOD)
            picture:rim(2, -1, WARM)
        end })
    rig:part("lantern", { box = { 58, 88, 84, 132 }, z = 0.012, bones = { "lantern" },
        paint = function(picture, at)
            picture:fill(shape.stroke(at({ 71, 129, 71, 118 }), 1), WOOD)
            picture:fill(disc(at, 71, 106, 10, 12), color.downwards(14, color.hex(0xffc060), 38, color.fire))
            picture:fill(disc(at, 71, 105, 5.5, 7), color.hex(0xfffbe6))
            picture:fill(shape.polygon(at({ 62, 115, 71, 124, 80, 115 })), WOOD)
            picture:fill(shape.stroke(at({ 67, 94, 75, 94 }), 2), WOOD)
        end })
end

return function()
    local rig = Rig.new("hero", 384, 200)
    rig.look = rig:node("look", nil, { animator = { machine = "clips/hero.machine.json" },
        legs = { plane = true, contact = 0.015, reach = 0.45 }, script = { file = "scripts/hero_look.lua" } })
    rig:bone("hips", nil, 0, 64)
    rig:bone("chest", "hips", 0, 74)
    head(rig)
    leg(rig, "near", -5, -0.004, 0)
    leg(rig, "far", 5, -0.008, 0.4)
    arm(rig, "near", { 5, 94, 14, 77, 33, 76 }, 0.014, 0)
    arm(rig, "far", { 6, 96, 2, 76, 8, 57 }, -0.01, 0.45)
    cloak(rig)
    scarf(rig, "scarf", 74, -0.014, color.crimson)
    scarf(rig, "short scarf", 54, -0.016, color.mix(color.crimson, color.night, 0.3))
    lantern(rig)
    animate(rig)
    rig:still(176, 168):save("games/ember/art/hero_still.png") -- for the canal to mirror
    return rig:save("hero-look")
end
