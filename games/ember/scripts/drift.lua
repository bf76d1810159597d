-- Sparks on the wind. They fill a box that wraps round the camera, and depend only on the time, so they cost no state.
local effects = require("scripts.effects")

---@class Drift: itg.Behaviour
---@field count integer
local drift = { props = { count = 80 } }

local WIDTH, HEIGHT = 36, 18

local function wrapped(value, centre, span)
    return centre + (value - centre + span / 2) % span - span / 2
end

function drift:draw(canvas)
    local camera = itg.camera()
    if not camera then
        return
    end

    local time, centre, scatter = canvas:time(), camera.world_position, effects.scatter
    effects.motes(canvas, self.count, effects.FIRE, function(i)
        local nearness, sway = scatter(i, 3), math.sin(time * (0.5 + scatter(i, 4)) + i)
        local x = wrapped(scatter(i, 1) * WIDTH + time * (0.2 + 0.7 * nearness) + 0.4 * sway, centre.x, WIDTH)
        local y = wrapped(scatter(i, 2) * HEIGHT + time * (0.2 + 0.4 * nearness), centre.y, HEIGHT)
        return x, y, 0.15 + 0.22 * nearness * nearness, 0.7 + 0.3 * sway
    end)
end

return drift
