-- Picks the hero's frame from art/hero.png, and trails sparks from the lantern.
local effects = require("scripts.effects")

---@class BearerLook: itg.Behaviour
---@field facing number
---@field stride number frames of running so far, by distance, so that the feet keep pace with the ground
---@field lantern itg.Node
---@field trail { x: number, y: number, born: number }[] the oldest first
local look = {}

local FRAME = 160
local STANDING, RUNNING, AIRBORNE = 0, 1, 2 -- the sheet's rows
local FRAMES_A_METRE = 2.4
local TRAIL_LENGTH, TRAIL_TICKS, TRAIL_LIFE = 10, 6, 1

function look:start()
    self.facing, self.stride, self.trail = 1, 0, {}
    self.lantern = assert(self.node:find("ember"))
end

---@return integer column, integer row
function look:pose(mover, dt)
    local beat = math.floor(itg.time() * 10)
    if not mover.grounded then
        return beat % 4 + (mover.velocity.y > 0 and 0 or 4), AIRBORNE
    elseif math.abs(mover.velocity.x) > 0.5 then
        self.stride = (self.stride + math.abs(mover.velocity.x) * dt * FRAMES_A_METRE) % 8
        return math.floor(self.stride), RUNNING
    end

    -- The last frame has its eyes shut, so most breaths leave it out.
    return math.min(beat % 8, beat % 32 == 31 and 7 or 6), STANDING
end

function look:late_update(dt)
    local body = assert(self.node.parent)
    local timers = body.behaviour.timers
    if math.abs(body.mover.velocity.x) > 0.5 and timers.stun == 0 then
        self.facing = body.mover.velocity.x > 0 and 1 or -1
        self.node.scale = { self.facing, 1, 1 }
    end

    local column, row = self:pose(body.mover, dt)
    self.node.sprite.source = effects.frame(column, row, FRAME, FRAME)
    self.node.sprite.tint = { 1, 1, 1, timers.grace % 0.25 > 0.125 and 0.35 or 1 }
    self:tend_lantern()
end

function look:tend_lantern()
    local size = effects.flicker(itg.time())
    self.lantern.scale = { size, size, 1 }
    if itg.tick() % TRAIL_TICKS ~= 0 then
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
