-- Tells the hero's state machine what the body is doing, turns its clips' events into sounds and blows, and trails
-- sparks from the lantern.
local effects = require("scripts.effects")
local sounds = require("scripts.sounds")

---@class BearerLook: itg.Behaviour
---@field staff itg.Node
---@field swung number when it last began to hit
---@field fall number how fast it was coming down a tick ago
---@field opacity number
---@field lantern itg.Node
---@field trail { x: number, y: number, born: number }[] the oldest first
local look = {}

local WALK_SPEED = 1.5 -- of the slowest clip, which is played slower below that
local SLASH_LIFE = 0.18
local CLOAKS = { { 1, 1, 1 }, { 0.55, 0.85, 1 }, { 0.65, 1, 0.6 }, { 1, 0.85, 0.4 } } -- by player
local TRAIL_LENGTH, TRAIL_TICKS, TRAIL_LIFE = 10, 6, 1

function look:start()
    self.opacity, self.swung, self.fall, self.trail = -1, -1, 0, {}
    self.lantern, self.staff = assert(self.node:find("ember")), assert(self.node.parent:find("swing"))
end

function look:update()
    local body, animator = assert(self.node.parent), self.node.animator
    local hero, mover = body.behaviour, body.mover
    self:show(hero.health == 0 and 0 or hero.grace_left % 0.25 > 0.125 and 0.35 or 1)
    if hero.health > 0 and hero:pressed("attack") then
        animator:trigger("attack")
    end
    if hero.held then
        return
    end

    local speed = math.abs(mover.velocity.x)
    self.node.scale = { hero.facing, 1, 1 }
    self.staff.position = self.staff.position:with({ x = hero.facing * math.abs(self.staff.position.x) })
    animator:set("speed", mover.on_wall and 0 or speed)
    animator:set("pace", math.min(speed / WALK_SPEED, 1) * self.node.legs.cadence)
    animator:set("grounded", mover.grounded and mover.velocity.y <= 0)
    animator:set("rising", mover.velocity.y > 2 and not hero.soaring)
    assert(body:find("wake")).particles.emitting = hero.gliding or hero.soaring or hero.timers.dash > 0

    if mover.grounded and self.fall > 8 then
        sounds.play("land", body)
    end
    self.fall = -mover.velocity.y
end

function look:footstep()
    sounds.play("step", self.node)
end

function look:hitbox_on()
    self.swung = itg.time()
    self.staff.behaviour:open(SLASH_LIFE)
    sounds.play("swing", self.node)
end

function look:hitbox_off()
    self.staff.behaviour:close()
end

function look:show(opacity)
    if opacity == self.opacity then
        return
    end

    local red, green, blue = table.unpack(CLOAKS[self.node.parent.player.number])
    self.opacity, self.lantern.enabled = opacity, opacity > 0
    for _, part in ipairs(self.node:children()) do
        if part.brush then
            part.brush.color = { red, green, blue, opacity }
        end
    end
end

function look:late_update()
    local size = effects.flicker(itg.time())
    self.lantern.scale = { size, size, 1 }
    if itg.tick() % TRAIL_TICKS ~= 0 and not self.staff.behaviour.live then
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
    local slash = math.max(0, time - self.swung) / SLASH_LIFE
    if slash < 1 then
        canvas:pen({ blend = "additive" })
        canvas:sprite("art/slash.png", { 1 + 0.3 * slash, 1.05, 0.3 }, {
            size = { 2.1, 2.6 },
            angle = 25 - 50 * slash,
            tint = { 1, 1, 1, 1 - slash * slash },
        })
    end

    canvas:use("world")
    canvas:pen({ offset = { 0, 0, 0.5 } })
    effects.motes(canvas, #trail, effects.FIRE, function(i)
        local mote = trail[i]
        local age = math.max(0, math.min(1, (time - mote.born) / TRAIL_LIFE))
        return mote.x + 0.35 * age * math.sin(mote.born * 97 + age * 3), mote.y + 1.2 * age, 0.24 - 0.1 * age, 1 - age
    end)
end

return look
