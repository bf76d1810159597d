-- Tells the hero's state machine what the body is doing, and trails sparks from the lantern.
local effects = require("scripts.effects")

---@class BearerLook: itg.Behaviour
---@field striking boolean whether a swing of the staff would hit now
---@field opacity number
---@field lantern itg.Node
---@field trail { x: number, y: number, born: number }[] the oldest first
local look = {}

local WALK_SPEED = 1.5 -- of the slowest clip, which is played slower below that
local TRAIL_LENGTH, TRAIL_TICKS, TRAIL_LIFE = 10, 6, 1

function look:start()
    self.striking, self.opacity, self.trail = false, 1, {}
    self.lantern = assert(self.node:find("ember"))
end

function look:update()
    local body, animator = assert(self.node.parent), self.node.animator
    local mover, timers = body.mover, body.behaviour.timers
    local speed = math.abs(mover.velocity.x)
    if speed > 0.5 and timers.stun == 0 then
        self.node.scale = { mover.velocity.x > 0 and 1 or -1, 1, 1 }
    end

    animator:set("speed", mover.on_wall and 0 or speed)
    animator:set("pace", math.min(speed / WALK_SPEED, 1) * self.node.legs.cadence)
    animator:set("grounded", mover.grounded and mover.velocity.y <= 0)
    animator:set("rising", mover.velocity.y > 2)
    if itg.input.pressed("attack") then
        animator:trigger("attack")
    end
    self:show(timers.grace % 0.25 > 0.125 and 0.35 or 1)
end

function look:hitbox_on()
    self.striking = true
end

function look:hitbox_off()
    self.striking = false
end

function look:show(opacity)
    if opacity == self.opacity then
        return
    end

    self.opacity = opacity
    for _, part in ipairs(self.node:children()) do
        if part.brush then
            part.brush.color = { 1, 1, 1, opacity }
        end
    end
end

function look:late_update()
    local size = effects.flicker(itg.time())
    self.lantern.scale = { size, size, 1 }
    if itg.tick() % TRAIL_TICKS ~= 0 and not self.striking then
        return
    end

    local place = self.lantern.world_position
    table.insert(self.trail, { x = place.x, y = place.y, born = itg.time() })
    if #self.trail > TRAIL_LENGTH then
        table.remove(self.trail, 1)
    end
end

function look:draw(canvas)
    local trail, time = self.trail, canvas:time()
    canvas:use("world")
    canvas:pen({ offset = { 0, 0, 0.5 } })
    effects.motes(canvas, #trail, effects.FIRE, function(i)
        local mote = trail[i]
        local age = math.max(0, math.min(1, (time - mote.born) / TRAIL_LIFE))
        return mote.x + 0.35 * age * math.sin(mote.born * 97 + age * 3), mote.y + 1.2 * age, 0.24 - 0.1 * age, 1 - age
    end)
end

return look
