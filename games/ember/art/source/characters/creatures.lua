-- The sootling, a ball of fur that waddles by a clip, and the skitter, whose six legs find their own way.
local Rig = require("art.source.characters.rig")
local color = require("art.source.color")
local gait = require("art.source.characters.gait")
local shape = require("art.source.shape")

local creatures = {}

local wave = gait.wave
local SOOT, SHEEN = color.hex(0x0d0a1c), color.hex(0xb98cf0, 0.8)
local WADDLE = { duty = 0.5, stride = 27, lift = 9, kick = 2, roll = 25 } -- 1.8 m/s

local function disc(at, x, y, across, down)
    local centre = at({ x, y })
    return shape.ellipse(centre[1], centre[2], across, down)
end

local function creature(name, legs)
    local rig = Rig.new(name, 256, name == "skitter" and 224 or 96)
    rig.top = rig:node(name, nil, { box_collider = { layer = "creatures", size = { 0.8, 0.8, 0.8 } },
        mover = { plane = true, gravity_scale = 4 }, script = { file = "scripts/creatures/" .. name .. ".lua" } })
    rig.look = rig:node("look", rig.top, { position = { 0, -0.4, 0.2 }, legs = legs,
        animator = { machine = "clips/creature.machine.json" }, script = { file = "scripts/creatures/look.lua" } })
    return rig
end

local function fur(count, length, comb)
    return { fur = { count = count, length = length, width = 0.05, variety = 0.45, comb = comb, shedding = 2,
        color = { 0.035, 0.025, 0.08 }, tip_color = { 0.66, 0.48, 0.9 } } }
end

local function oval(x, y, across, down)
    local points = {}
    for i = 1, 14 do
        points[2 * i - 1], points[2 * i] = x + across * wave(i / 14), y + down * wave(i / 14 - 0.25)
    end
    return points
end

local function flood(picture)
    picture:fill(nil, SOOT)
end

local function sootling_leg(rig, side, x, z)
    rig:bone(side .. " thigh", "hips", x, 36)
    rig:bone(side .. " shin", side .. " thigh", x + 5, 20)
    rig:bone(side .. " foot", side .. " shin", x, 4, { foot = { heel = { -0.03, -0.04, 0 }, toe = { 0.1, -0.04, 0 } } })
    rig:part(side .. " leg", { box = { x - 7, 0, x + 11, 42 }, cells = { 1, 6 }, z = z,
        bones = { side .. " thigh", side .. " shin" },
        paint = function(picture, at)
            picture:fill(shape.stroke(at({ x, 36, x + 5, 20, x + 5, 20, x, 4 }), 4.5, 2.2), SOOT)
            picture:rim(2, -1, SHEEN)
        end })
    rig:part(side .. " foot", { box = { x - 5, 0, x + 13, 9 }, z = z, bones = { side .. " foot" },
        paint = function(picture, at)
            picture:fill(shape.stroke(at({ x, 3.4, x + 9, 1.8 }), 3.4, 1.8), SOOT)
            picture:rim(1, -2, SHEEN)
        end })
end

local function sootling_clips(rig)
    local function waddle(bristle)
        return function(t)
            local squash = 0.06 * wave(2 * t - 0.1)
            local pose = { ["hips at"] = { 0, -3 - 2.5 * wave(2 * t) }, hips = -4 - 8 * bristle + 4 * wave(t - 0.2),
                ["body scale"] = { 1 + squash + 0.1 * bristle, 1 - squash + 0.14 * bristle, 1 }, tail = -35 * bristle }
            rig:step(pose, "near", gait.foot(WADDLE, t))
            rig:step(pose, "far", gait.foot(WADDLE, t + 0.5))
            return pose
        end
    end
    rig:clip("walk", { length = 0.3, keys = 12, events = gait.footsteps(WADDLE, 0.3), pose = waddle(0) })
    rig:clip("menace", { length = 0.3, keys = 12, events = gait.footsteps(WADDLE, 0.3), pose = waddle(1) })
    rig:clip("idle", { length = 1.6, keys = 4, pose = function(t)
        return { ["body scale"] = { 1 - 0.03 * wave(t), 1 + 0.04 * wave(t), 1 } }
    end })
end

function creatures.sootling()
    local rig = creature("sootling", { plane = true, reach = 0.35, tilt = 0.4 })
    rig:bone("hips", nil, 0, 42, { ragdoll = { plane = true, mass = 4, radius = 0.1 } })
    rig:bone("body", "hips", 0, 44)
    rig:bone("crown", "body", 0, 68)
    sootling_leg(rig, "near", -6, -0.002)
    sootling_leg(rig, "far", 5, -0.004)
    local tail = rig:chain("tail", "hips", { -24, 48, -38, 50, -50, 58, -57, 72 },
        { spring_bone = { plane = true, frequency = 3, damping = 0.2, max_angle = 40 } })

    rig:part("tail", { box = { -62, 42, -20, 78 }, cells = { 5, 4 }, z = -0.006, bones = tail,
        paint = function(picture, at)
            picture:fill(shape.stroke(at({ -24, 48, -38, 50, -50, 58, -57, 72 }), 4, 1.8), SOOT)
            picture:rim(1, -2, SHEEN)
        end })
    rig:part("tuft", { box = { -60, 69, -54, 75 }, outline = oval(-57, 72, 2, 2), z = -0.005, bones = { tail[3] },
        paint = flood, components = fur(26, 0.1, { 0, 0.3, 0 }) })
    rig:part("body", { box = { -29, 28, 29, 78 }, outline = oval(0, 53, 27, 23), z = 0, bones = { "body" },
        paint = flood,
        components = fur(260, 0.15, { -0.35, 0.15, 0 }) })
    rig:part("eyes", { box = { -4, 42, 34, 66 }, z = 0.004, bones = { "body" },
        paint = function(picture, at)
            for _, eye in ipairs({ { 7, 7.5 }, { 25, 6 } }) do
                picture:fill(disc(at, eye[1], 54, eye[2], eye[2] * 1.15), color.fungus)
                picture:fill(disc(at, eye[1] + 2, 54, 2, 5), SOOT)
            end
            picture:erase(shape.polygon(at({ -4, 68, 36, 68, 36, 61, 17, 55, -4, 62 })))
        end })
    sootling_clips(rig)
    rig:node("sting", rig.top, { prefab = "prefabs/sting.json" })
    return rig:save("sootling")
end

local function skitter_leg(rig, index, near)
    local name, out = (near and "near leg " or "far leg ") .. index, ({ 1, 0.35, -1 })[index] + (near and 0 or -0.22)
    local hip, foot = 18 - 9 * index, 8 * (2 - index) + 46 * out
    local knee = hip + (foot - hip) * 0.5 + (out > 0 and 1 or -1) * (26 - 19 * math.min(1, math.abs(out)))
    local high = 42 + 18 * math.min(1, math.abs(out))
    rig:bone(name, "hips", hip, 36)
    rig:bone(name .. " shin", name, knee, high)
    rig:bone(name .. " foot", name .. " shin", foot, 0,
        { foot = { phase = (index + (near and 0 or 1)) % 2 / 2 + 0.06 * index } })

    local left, right = math.floor(math.min(hip, knee, foot)) - 6, math.ceil(math.max(hip, knee, foot)) + 6
    rig:part(name, { box = { left, -2, right, math.ceil(high) + 7 }, cells = { 5, 6 }, z = near and 0.006 or -0.006,
        bones = { name, name .. " shin" },
        paint = function(picture, at)
            local shell = near and color.hex(0x33265a) or SOOT
            picture:fill(shape.stroke(at({ hip, 36, knee, high }), 3.2, 2.4), shell)
            picture:fill(shape.stroke(at({ knee, high, foot, 0.6 }), 3, 0.7), shell)
            picture:rim(1, -2, color.faded(SHEEN, near and 1 or 0.5))
            picture:fill(disc(at, knee, high, 2.2), color.faded(color.fungus, near and 0.9 or 0.35))
        end })
end

local function skitter_body(rig)
    rig:bone("head", "hips", 16, 38)
    rig:bone("jaw", "head", 34, 33)
    local belly = rig:chain("belly", "hips", { -12, 38, -34, 44, -60, 48 },
        { spring_bone = { plane = true, frequency = 4, damping = 0.25, max_angle = 20 } })
    local feeler = rig:chain("feeler", "head", { 30, 46, 38, 60, 50, 70, 66, 72 },
        { spring_bone = { plane = true, frequency = 4, damping = 0.15, max_angle = 35 } })

    rig:part("body", { box = { -64, 22, 42, 70 }, cells = { 8, 3 }, z = 0,
        bones = { belly[1], belly[2], "hips", "head" },
        paint = function(picture, at)
            local shell = color.downwards(4, color.hex(0x3d2c6b), 40, SOOT)
            picture:fill(shape.blob(at({ -8, 34, -12, 58, -38, 70, -62, 50, -62, 50, -40, 24 })), shell)
            picture:fill(disc(at, 2, 38, 17, 11), shell)
            picture:fill(disc(at, 27, 39, 13, 10.5), shell)
            picture:rim(1, -2, SHEEN)
            for band = 0, 2 do
                local x = -22 - 11 * band
                picture:glaze(shape.stroke(at({ x - 2, 61 - band, x + 4, 50, x + 2, 39 + band }), 2.2, 0.5),
                    color.fungus)
            end
            picture:fill(disc(at, 32, 41, 3.6, 3.2), color.fungus)
            picture:fill(disc(at, 24, 44, 2.2), color.fungus)
        end })
    rig:part("jaw", { box = { 30, 18, 52, 38 }, z = 0.002, bones = { "jaw" },
        paint = function(picture, at)
            picture:fill(shape.stroke(at({ 34, 33, 48, 32, 45, 21 }), 3, 0.4), color.hex(0xc9a5b8))
        end })
    rig:part("feeler", { box = { 26, 42, 72, 78 }, cells = { 5, 4 }, z = -0.002, bones = feeler,
        paint = function(picture, at)
            picture:fill(shape.stroke(at({ 30, 46, 38, 60, 50, 70, 66, 72 }), 1.5, 0.8), color.hex(0x6a4f9e))
            picture:fill(disc(at, 66, 72, 3), color.fungus)
        end })
end

function creatures.skitter()
    local rig = creature("skitter",
        { plane = true, gait = "procedural", stride = 0.34, lift = 0.13, duty = 0.55, reach = 0.5, tilt = 0.9,
            lean = 0 })
    rig:bone("hips", nil, 0, 36, { ragdoll = { plane = true, mass = 4, radius = 0.08, max_angle = 80 } })
    skitter_body(rig)
    for index = 1, 3 do
        skitter_leg(rig, index, true)
        skitter_leg(rig, index, false)
    end

    for name, mood in pairs({ idle = { 1.6, 0 }, walk = { 0.5, 0 }, menace = { 0.22, 1 } }) do
        rig:clip(name, { length = mood[1], keys = 4, pose = function(t)
            local reared = mood[2]
            return { ["hips at"] = { 0, wave(t) + 5 * reared }, hips = 9 * reared,
                head = 3 * wave(t - 0.25) + 10 * reared,
                jaw = (6 + 20 * reared) * (1 + wave(t)), belly = -24 * reared }
        end })
    end
    rig:node("sting", rig.top, { prefab = "prefabs/sting.json" })
    return rig:save("skitter")
end

creatures.hero = require("art.source.characters.hero")

return creatures
