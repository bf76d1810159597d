-- Motes that fly apart and fade. See effects.burst.
local effects = require("scripts.effects")

---@class Burst: itg.Behaviour
---@field color number[]
---@field born number
local burst = { props = { color = { 1, 1, 1 } } }

local LIFE, MOTES = 0.7, 14

function burst:start()
    self.born = itg.time()
    self:after(LIFE, "vanish")
end

function burst:vanish()
    self.node:destroy()
end

function burst:draw(canvas)
    local left = math.min(1, math.max(0, 1 - (canvas:time() - self.born) / LIFE))
    effects.motes(canvas, MOTES, self.color, function(i)
        local angle = (i + effects.scatter(i, 1)) / MOTES * 2 * math.pi
        local reach = (1 - left * left * left) * (0.7 + effects.scatter(i, 2))
        return math.cos(angle) * reach, math.sin(angle) * reach + (1 - left) * 0.4, 0.25 + 0.45 * left, left
    end)
end

return burst
