-- The lantern bearer's clips. Angles are degrees from the rest pose, anticlockwise, so a lean forward is negative.
local gait = require("art.source.characters.gait")
local wave = gait.wave

local WALK = { duty = 0.56, stride = 50, lift = 9, kick = 0, roll = 32 } -- 1.5 m/s
local RUN = { duty = 0.2, stride = 60, lift = 27, kick = 17, roll = 45 } -- 8 m/s

-- Every clip of the body sets the same bones, so that they all blend.
local function body(pose)
    for _, name in ipairs({ "hips", "chest", "head", "near arm", "near forearm", "staff", "far arm", "far forearm" }) do
        pose[name] = pose[name] or 0
    end
    return pose
end

local function stand(rig, pose, near, far)
    rig:step(pose, "near", table.unpack(near))
    rig:step(pose, "far", table.unpack(far))
    return body(pose)
end

local function stride(rig, pose, way, phase)
    local near, far = { gait.foot(way, phase) }, { gait.foot(way, phase + 0.5) }
    near[1], far[1] = near[1] + 2, far[1] - 5 -- the hips are narrower from the side
    return stand(rig, pose, near, far)
end

local function on_the_ground(rig)
    rig:clip("idle", { length = 2.4, keys = 8, pose = function(t)
        return stand(rig, { ["hips at"] = { 0.6 * wave(t + 0.2), -1.8 + 1.2 * wave(t) }, chest = 1.5 * wave(t - 0.1),
            head = -2 * wave(t - 0.25), ["near arm"] = 2.5 * wave(t - 0.2), staff = -2.5 * wave(t - 0.3) },
            { -6, 0, 0 }, { 4, 0, 0 })
    end })
    rig:clip("walk", { length = 0.6, keys = 24, events = gait.footsteps(WALK, 0.6), pose = function(t)
        return stride(rig, { ["hips at"] = { 0, -3.2 + 2.2 * wave(2 * t) }, hips = -3,
            chest = -2 + 1.5 * wave(2 * t - 0.1),
            head = 3 - 2 * wave(2 * t - 0.25), ["near arm"] = 4 + 7 * wave(t - 0.25), staff = -5 * wave(t - 0.3),
            ["far arm"] = -26 * wave(t - 0.25), ["far forearm"] = 14 }, WALK, t)
    end })
    rig:clip("run", { length = 0.375, keys = 20, events = gait.footsteps(RUN, 0.375), pose = function(t)
        return stride(rig, { ["hips at"] = { 3, -2.5 - 4.5 * wave(2 * t) }, hips = -11,
            chest = -9 - 3 * wave(2 * t - 0.1),
            head = 13 + 3 * wave(2 * t - 0.2), ["near arm"] = 18 + 12 * wave(t - 0.25), ["near forearm"] = 6,
            staff = -12 - 9 * wave(t - 0.3), ["far arm"] = -8 - 58 * wave(t - 0.25), ["far forearm"] = 62 }, RUN, t)
    end })
    rig:clip("land", { length = 0.26, loop = "once", keys = { 0, 0.12, 0.28, 0.5, 0.75, 1 }, pose = function(_, key)
        local sunk = ({ 0.5, 0.9, 1, 0.6, 0.15, 0 })[key]
        return stand(rig, { ["hips at"] = { -3 * sunk, -2 - 17 * sunk }, hips = -9 * sunk, chest = -12 * sunk,
            head = 4 * sunk,
            ["near arm"] = 14 * sunk, staff = 2 * sunk }, { -6, 0, 0 }, { 4, 0, 0 })
    end })
end

local function in_the_air(rig)
    rig:clip("jump", { length = 0.36, loop = "once", keys = { 0, 0.35, 1 }, pose = function(_, key)
        local tuck = ({ 0, 0.7, 1 })[key]
        return stand(rig, { ["hips at"] = { 0, 3 }, hips = -4, chest = 5 - 7 * tuck, head = 10 - 3 * tuck,
            ["near arm"] = 12 + 18 * tuck, staff = -10 - 12 * tuck, ["far arm"] = -30 - 25 * tuck,
                ["far forearm"] = 25 },
            { 8 + 14 * tuck, 8 + 19 * tuck, -35 + 15 * tuck }, { -20 - 8 * tuck, 2 + 9 * tuck, -55 })
    end })
    rig:clip("fall", { length = 0.5, keys = 6, pose = function(t)
        return stand(rig, { ["hips at"] = { 0, 2 }, hips = 2, chest = -5, head = -9, ["near arm"] = 46 + 4 * wave(t),
            ["near forearm"] = 8, staff = -42, ["far arm"] = -85 + 9 * wave(t - 0.2), ["far forearm"] = 20 },
            { 15 + 3 * wave(t), 6 + 2 * wave(t + 0.25), -8 }, { -17 - 3 * wave(t), 11 - 2 * wave(t + 0.25), -35 })
    end })
end

-- Draws the staff back over the shoulder, whips it down, holds, and recovers. The legs are left to the layer below.
local function attack(rig)
    local keys = {
        chest = { 0, 15, 17, -10, -25, -22, 0 },
        head = { 0, -8, -9, 6, 15, 13, 0 },
        ["near arm"] = { 10, 88, 98, 78, 52, 48, 5 },
        ["near forearm"] = { 0, 22, 26, -22, -48, -46, 0 },
        staff = { 0, -38, -38, -72, -70, -66, -3 },
        ["far arm"] = { 0, 45, 50, -20, -65, -60, 0 },
    }
    rig:clip("attack", { length = 0.45, loop = "once", keys = { 0, 0.19, 0.26, 0.37, 0.46, 0.66, 1 },
        events = { { time = 0.14, name = "hitbox_on" }, { time = 0.26, name = "hitbox_off" } },
        pose = function(_, key)
            local pose = {}
            for name, angles in pairs(keys) do
                pose[name] = angles[key]
            end
            return pose
        end })
end

return function(rig)
    on_the_ground(rig)
    in_the_air(rig)
    attack(rig)
    rig:clip("blink", { length = 3.7, keys = { 0, 0.95, 0.975, 1 }, pose = function(_, key)
        return { ["eyes scale"] = { 1, key == 3 and 0.1 or 1, 1 } }
    end })
end
