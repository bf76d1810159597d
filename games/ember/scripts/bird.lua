-- Flies a round: it beats upwards, glides down across the sky, wheels about and comes back.
local effects = require("scripts.effects")

---@class Bird: itg.Behaviour
---@field span number metres from one end of its round to the other
---@field seconds number for each way
---@field swoop number metres that it climbs and falls
---@field x number from where it began
---@field y number
---@field home itg.Vector
---@field flapping boolean
---@field frame number
local bird = { props = { span = 12.0, seconds = 14.0, swoop = 0.8 } }

local FRAMES_A_SECOND, GLIDING = 15, 1

function bird:start()
    self.home, self.x, self.y = self.node.position, 0, 0
    self.flapping, self.frame = true, math.random() * 8
    self:sequence({
        { call = "face", with = { self.span } },
        { tween = self, to = { x = self.span }, seconds = self.seconds, easing = "out_sine" },
        { call = "face", with = { -self.span } },
        { tween = self, to = { x = 0 }, seconds = self.seconds, easing = "in_out_sine" },
        loop = true,
    })
    self:sequence({
        { call = "flap", with = { true } },
        { tween = self, to = { y = self.swoop }, seconds = 1.5 + math.random(), easing = "in_out_sine" },
        { call = "flap", with = { false } },
        { tween = self, to = { y = 0 }, seconds = 1.2 + math.random(), easing = "in_out_sine" },
        loop = true,
    })
end

function bird:face(heading)
    self.node.sprite.flip_x = heading < 0
end

function bird:flap(flapping)
    self.flapping = flapping
end

function bird:update(dt)
    if self.flapping or math.floor(self.frame) ~= GLIDING then
        self.frame = (self.frame + FRAMES_A_SECOND * dt) % 8
    end
    self.node.sprite.source = effects.frame(math.floor(self.frame), 0, 64, 56)
    self.node.position = self.home + itg.vec(self.x, self.y, 0)
end

return bird
