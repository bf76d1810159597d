-- Beats a moth's wings, and blanches it when it is hit.

---@class Wings: itg.Behaviour
---@field rate number beats a second
---@field beat number
---@field glow number its own
local wings = { props = { rate = 5.0 } }

function wings:start()
    self.beat, self.glow = math.random(), self.node:find("body").surface.glow
end

function wings:update(dt)
    self.beat = self.beat + self.rate * dt
    local turn = self.beat * 2 * math.pi
    for side, wing in pairs({ [-1] = self.node:find("left wing"), [1] = self.node:find("right wing") }) do
        wing.scale = { side * (0.7 + 0.3 * math.cos(turn)), 1, 1 }
        wing.angle = side * 16 * math.sin(turn)
    end
end

function wings:flinch()
    for _, part in ipairs(self.node:children()) do
        part.surface.glow = 6
        self:tween(part.surface, { glow = self.glow }, 0.3, "out_quad")
    end
end

return wings
