-- Where a foot is through a cycle of walking or running. It is flat under the hips at phase 0.
local gait = {}

---@class Gait
---@field duty number the share of the cycle that a foot is down
---@field stride number how far the body passes over it meanwhile
---@field lift number
---@field kick number how much farther it flies behind and ahead than it does on the ground
---@field roll number degrees of toe-off

---@param way Gait
---@return number ahead, number lifted, number pitch
function gait.foot(way, phase)
    local since = (phase + way.duty / 2) % 1
    if since <= way.duty then
        local share = since / way.duty
        local pitch = 14 * math.max(0, 1 - 4 * share) - way.roll * math.max(0, (share - 0.55) / 0.45) ^ 2
        return way.stride * (0.5 - share), 0, pitch
    end

    local share = (since - way.duty) / (1 - way.duty)
    local ahead = -way.stride / 2 * math.cos(math.pi * share) - way.kick * math.sin(2 * math.pi * share)
    local pitch = -way.roll + (14 + way.roll) * share ^ 2 - way.roll * math.sin(math.pi * share) * (1 - share) * 2
    return ahead, way.lift * math.sin(math.pi * share ^ 0.8) ^ 0.8, pitch
end

---The events of a cycle that lasts `length` seconds: one as each foot lands.
---@param way Gait
function gait.footsteps(way, length)
    return {
        { time = (0.5 - way.duty / 2) * length, name = "footstep", value = 2 },
        { time = (1 - way.duty / 2) * length, name = "footstep", value = 1 },
    }
end

function gait.wave(turns)
    return math.cos(2 * math.pi * turns)
end

return gait
