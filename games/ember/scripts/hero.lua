-- The lantern bearer: runs, jumps, is stung, and wakes again at the last brazier. Relics add a dash and a second jump.
local effects = require("scripts.effects")

---@class Bearer: itg.Behaviour
---@field run_speed number
---@field jump_speed number
---@field most_health integer
---@field health integer
---@field checkpoint itg.Vector
---@field timers table<string, number> seconds left of each; see `lasts`
---@field rising boolean whether letting go would still cut the jump short
---@field facing number 1 for right, -1 for left
---@field spent table<string, boolean> the abilities that have been used since the ground was last underfoot
local hero = { props = { run_speed = 8.0, jump_speed = 16.5, most_health = 3 } }

local GRIP = { ground = 80, air = 50 } -- metres a second, each second
local FASTEST_FALL = 24
local DASH_SPEED = 20
local SECOND_JUMP = 0.95 -- as a share of the first
local ABYSS = -7

local lasts = {
    footing = 0.1, -- a jump still works this long after running off a ledge
    wish = 0.12, -- a jump pressed this long before landing still counts
    stun = 0.25,
    grace = 1.5, -- nothing can sting again for this long
    dash = 0.2,
    breath = 0.5, -- from one dash to the next
}

function hero:start()
    itg.provide("hero", self)
    self.health = self.most_health
    self.checkpoint = self.node.world_position
    self.timers = { footing = 0, wish = 0, stun = 0, grace = 0, dash = 0, breath = 0 }
    self.rising, self.facing, self.spent = false, 1, {}
end

function hero:update(dt)
    local mover, timers = self.node.mover, self.timers
    for name, left in pairs(timers) do
        timers[name] = math.max(left - dt, 0)
    end
    if mover.grounded then
        timers.footing, self.spent.dash, self.spent.double_jump = lasts.footing, false, false
        mover.drop_through = itg.input.value("move_y") < -0.8
    end
    if itg.input.pressed("jump") then
        timers.wish = lasts.wish
    end

    if timers.stun == 0 and self:dash() then
        mover.velocity = { self.facing * (timers.dash > dt and DASH_SPEED or self.run_speed), 0, 0 }
    elseif timers.stun == 0 then
        mover.velocity = { self:steer(mover, dt), self:leap(mover.velocity.y), 0 }
    end
    if self.node.position.y < ABYSS then
        self:wake()
    end
end

---Uses up an ability until the next landing. Returns whether there was one to use.
function hero:spend(ability)
    if self.spent[ability] or not itg.progress.has(ability) then
        return false
    end
    self.spent[ability] = true
    effects.burst(self.node.world_position, effects.FIRE)
    return true
end

---Returns whether a dash is under way.
function hero:dash()
    local timers, heading = self.timers, itg.input.value("move_x")
    if timers.dash == 0 and math.abs(heading) > 0.3 then
        self.facing = heading > 0 and 1 or -1
    end
    if itg.input.pressed("dash") and timers.breath == 0 and self:spend("dash") then
        timers.dash, timers.breath, self.rising = lasts.dash, lasts.breath, false
    end
    return timers.dash > 0
end

function hero:steer(mover, dt)
    local most = (mover.grounded and GRIP.ground or GRIP.air) * dt
    local change = itg.input.value("move_x") * self.run_speed - mover.velocity.x
    return mover.velocity.x + math.max(-most, math.min(most, change))
end

function hero:leap(speed)
    local timers = self.timers
    if timers.wish > 0 and timers.footing > 0 then
        timers.wish, timers.footing, self.rising = 0, 0, true
        return self.jump_speed
    end
    if itg.input.pressed("jump") and self:spend("double_jump") then
        timers.wish, self.rising = 0, true
        return self.jump_speed * SECOND_JUMP
    end

    if self.rising and not itg.input.down("jump") then
        self.rising = false
        return math.min(speed, speed / 2)
    end
    return math.max(speed, -FASTEST_FALL)
end

---Off the back of something that was landed on.
function hero:bounce()
    local mover = self.node.mover
    mover.velocity = { mover.velocity.x, self.jump_speed * (itg.input.down("jump") and 1 or 0.65), 0 }
    self.rising = false
end

---@param from itg.Vector where the sting came from
function hero:stung(from)
    if self.timers.grace > 0 then
        return
    end

    effects.burst(self.node.world_position, effects.FIRE)
    self.health = self.health - 1
    self.timers.stun, self.timers.grace, self.timers.footing = lasts.stun, lasts.grace, 0
    self.node.mover.velocity = { self.node.world_position.x < from.x and -7 or 7, 9, 0 }
    if self.health == 0 then
        self:wake()
    end
end

---@param place itg.Vector the foot of a brazier
function hero:rest(place)
    self.checkpoint = place + itg.vec(0, 0.8, 0)
    self.health = self.most_health
end

function hero:wake()
    self.health = self.most_health
    self.timers.stun, self.timers.grace = 0, lasts.grace
    self.node.mover.velocity = { 0, 0, 0 }
    self.node:teleport(self.checkpoint)
    effects.burst(self.checkpoint, effects.FIRE)
end

return hero
