-- Hoists a cage up and down for ever, and waits at each end. The cage is a kinematic body that is given a velocity, so
-- it carries crates as well as the hero.
local rope = require("scripts.rope")

---@class Lift: itg.Behaviour
---@field rise number metres
---@field seconds number for one trip
---@field pause number seconds at each end
---@field height number where the cage should be
---@field cage itg.Node
---@field wheel itg.Node
local lift = { props = { rise = 8.0, seconds = 3.5, pause = 1.2 } }

local WHEEL_RADIUS, RING = 0.8, itg.vec(0, 2.55, -0.35)

function lift:start()
    self.height = 0
    self.cage, self.wheel = assert(self.node:find("cage")), assert(self.node:find("wheel"))
    self:sequence({
        { wait = self.pause },
        { tween = self, to = { height = self.rise }, seconds = self.seconds, easing = "in_out_sine" },
        { wait = self.pause },
        { tween = self, to = { height = 0 }, seconds = self.seconds, easing = "in_out_sine" },
        loop = true,
    })
end

function lift:update(dt)
    local height = self.cage.position.y
    self.cage.body.velocity = { 0, (self.height - height) / dt, 0 }
    self.wheel.angle = -math.deg(height / WHEEL_RADIUS)
end

function lift:draw(canvas)
    rope.draw(canvas, self.cage.position + RING, RING:with({ y = self.wheel.position.y }), 0.14)
end

return lift
