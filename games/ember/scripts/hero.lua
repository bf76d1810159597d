-- A lantern bearer: runs, jumps and swings a staff. Relics add a dash, a second jump and a glide.
local effects = require("scripts.effects")
local fighter = require("engine.combat.fighter")
local sounds = require("scripts.sounds")

---@class Bearer: Fighter
---@field run_speed number
---@field jump_speed number
---@field number integer whose it is
---@field timers table<string, number> seconds left of each; see `lasts`
---@field rising boolean whether letting go would still cut the jump short
---@field facing number 1 for right, -1 for left
---@field spent table<string, boolean> the abilities that have been used since the ground was last underfoot
---@field thermal itg.Node? the warm air that it is in
---@field soaring boolean whether that has caught its cloak
---@field gliding boolean
---@field deaf integer ticks until it hears its player again
---@field up_held boolean?
---@field safe itg.Vector where it last stood well away from an edge
---@field boots itg.Node a hit box, for landing on things
local hero = fighter.extend({
    run_speed = 8.0,
    jump_speed = 16.5,
    most_health = 4,
    team = "bearers",
    grace = 1.5,
    stun = 0.25,
    respawn = 1.2,
})

local GRIP = { ground = 80, air = 50 } -- metres a second, each second
local FASTEST_FALL, GLIDING_FALL, DASH_SPEED, SOARING_SPEED = 24, 2.5, 20, 14
local SECOND_JUMP = 0.95 -- as a share of the first
local WAIST, ABYSS = itg.vec(0, 0.8, 0), -100
local GROUND = { layers = "default" }

local lasts = {
    footing = 0.1, -- a jump still works this long after running off a ledge
    wish = 0.12, -- a jump pressed this long before landing still counts
    dash = 0.2,
    breath = 0.5, -- from one dash to the next
}

function hero:start()
    self.most_health = self.most_health + (itg.state.vessels or 0)
    fighter.start(self)
    self.number, self.safe, self.boots = self.node.player.number, self.home, assert(self.node:find("boots"))
    self.timers = { footing = 0, wish = 0, dash = 0, breath = 0 }
    self.rising, self.soaring, self.gliding, self.facing, self.spent, self.deaf = false, false, false, 1, {}, 0
end

-- Input, which is not heard under a dialogue or the map --------------------------------------------------------------

---The press that closes one is not a jump, so this lasts a tick longer.
function hero:listen()
    local dialogue, map = itg.service("dialogue"), itg.service("map")
    local busy = dialogue and dialogue:is_open() or map and map:is_open()
    self.deaf = busy and 2 or math.max(self.deaf - 1, 0)
end

function hero:axis(action)
    return self.deaf > 0 and 0 or itg.input.value(self.number, action)
end

function hero:pressed(action)
    return self.deaf == 0 and itg.input.pressed(self.number, action)
end

---Pushing up sends `greeted` to whatever is here: a doorway, or someone to talk to.
function hero:greet(mover)
    local up, here = itg.input.value(self.number, "move_y") > 0.6, self.node.world_position
    if up and not self.up_held and self.deaf == 0 and mover.grounded then
        for _, node in ipairs(itg.overlap({ position = here, radius = 0.5 }, { triggers = true })) do
            node:queue("greeted", self.node)
        end
    end
    self.up_held = up
end

-- Moving -------------------------------------------------------------------------------------------------------------

function hero:act(dt)
    self:listen()
    local mover, timers, heading = self.node.mover, self.timers, self:axis("move_x")
    for name, left in pairs(timers) do
        timers[name] = math.max(left - dt, 0)
    end
    self:greet(mover)
    if mover.grounded then
        self:stand(mover)
    end
    if self:pressed("jump") then
        timers.wish = lasts.wish
    end
    if timers.dash == 0 and math.abs(heading) > 0.15 then
        self.facing = heading > 0 and 1 or -1
    end

    if self:dash() then
        mover.velocity = { self.facing * (timers.dash > dt and DASH_SPEED or self.run_speed), 0, 0 }
    elseif self:soar(mover) then
        local inwards = self.thermal.world_position.x - self.node.world_position.x
        mover.velocity = { 6 * inwards + 2 * heading, math.min(mover.velocity.y + 120 * dt, SOARING_SPEED), 0 }
    else
        local most = (mover.grounded and GRIP.ground or GRIP.air) * dt
        local change = math.max(-most, math.min(most, heading * self.run_speed - mover.velocity.x))
        mover.velocity = { mover.velocity.x + change, self:leap(mover.velocity.y), 0 }
    end

    self.boots.behaviour.live = mover.velocity.y < -2
    if self.node.position.y < ABYSS then
        self:die()
    end
end

function hero:stand(mover)
    self.timers.footing, self.spent.dash, self.spent.double_jump = lasts.footing, false, false
    mover.drop_through = self:axis("move_y") < -0.8
    if itg.tick() % 10 == 0 and self:is_over_ground(-0.8) and self:is_over_ground(0.8) then
        self.safe = self.node.world_position
    end
end

function hero:is_over_ground(aside)
    local hit = itg.raycast(self.node.world_position + itg.vec(aside, 0, 0), { 0, -1, 0 }, 1.2, GROUND)
    return hit ~= nil and not hit.node.body
end

---Uses up an ability until the next landing. Returns whether there was one to use.
function hero:spend(ability)
    if self.spent[ability] or not itg.progress.has(ability) then
        return false
    end
    self.spent[ability] = true
    effects.burst(self.node.world_position, effects.FIRE)
    sounds.play(ability, self.node)
    return true
end

---Returns whether a dash is under way. Nothing can touch one.
function hero:dash()
    local timers = self.timers
    if self:pressed("dash") and timers.breath == 0 and self:spend("dash") then
        timers.dash, timers.breath, self.rising, self.soaring = lasts.dash, lasts.breath, false, false
    end
    self.invulnerable = timers.dash > 0
    if timers.dash > 0 then
        for _, node in ipairs(itg.overlap({ position = self.node.world_position, radius = 0.9 }, GROUND)) do
            node:send("dashed_into", self)
        end
    end
    return timers.dash > 0
end

---Returns whether a thermal has it. One catches a jump, and lets go at its top or on a pull downwards.
function hero:soar(mover)
    local possible = self.thermal ~= nil and self.thermal.alive and not mover.grounded and self:axis("move_y") > -0.8
    local caught = possible and not self.soaring and self:axis("jump") > 0 and itg.progress.has("glide")
    if caught then
        self:spring(mover.velocity.y)
        sounds.play("soar", self.node)
    end
    self.soaring = possible and (self.soaring or caught)
    return self.soaring
end

---Returns the upward speed that follows from this one.
function hero:leap(speed)
    local timers, held = self.timers, self:axis("jump") > 0
    self.gliding = held and speed < -GLIDING_FALL and itg.progress.has("glide")
    if timers.wish > 0 and timers.footing > 0 then
        timers.wish, timers.footing, self.rising = 0, 0, true
        sounds.play("jump", self.node)
        return self.jump_speed
    elseif self:pressed("jump") and self:spend("double_jump") then
        timers.wish, self.rising = 0, true
        return self.jump_speed * SECOND_JUMP
    elseif self.rising and not held then
        self.rising = false
        return math.min(speed, speed / 2)
    end
    return math.max(speed, self.gliding and -GLIDING_FALL or -FASTEST_FALL)
end

---Is thrown upwards, with every ability to use again.
function hero:spring(speed)
    self:throw(self.node.mover.velocity:with({ y = speed }))
    self.rising, self.timers.footing, self.spent.dash, self.spent.double_jump = false, 0, false, false
end

-- Blows --------------------------------------------------------------------------------------------------------------

---@param blow Blow
function hero:struck(_, blow)
    if blow.point == self.boots.world_position then
        self:spring(self.jump_speed * (self:axis("jump") > 0 and 1 or 0.65))
    end
    effects.jolt(self.number, 0.3)
end

function hero:hurt()
    local map = itg.service("map")
    if map then
        map:close()
    end
    self.timers.footing, self.timers.dash, self.soaring, self.boots.behaviour.live = 0, 0, false, false
    effects.burst(self.node.world_position, effects.FIRE)
    effects.jolt(self.number, 1)
    sounds.play("hurt", self.node)
end

---Into water or off a cliff, which costs a flame.
function hero:fall()
    self.invulnerable = false
    self:take_hit({})
    if self.health > 0 then
        self:throw(itg.vec(0, 0, 0))
        self.node:teleport(self.safe)
    end
end

function hero:died()
    sounds.play("fall", self.node)
end

---Beside a friend who still burns, or else at the last brazier.
function hero:revive()
    local brazier = itg.progress.checkpoint()
    local place = brazier and brazier + WAIST or self.home
    for _, other in ipairs(itg.places.players()) do
        place = other.behaviour.health > 0 and other.behaviour.safe or place
    end
    self.safe = place
    fighter.revive(self, place)
    effects.burst(place, effects.FIRE)
    sounds.play("kindle", self.node)
end

---Sent to all when one of them finds a vessel, and when a saved game comes back.
function hero:vessels_changed()
    self.most_health = hero.props.most_health + (itg.state.vessels or 0)
    self:heal()
end

function hero:game_loaded()
    self.safe = self.node.world_position
    self:vessels_changed()
end

function hero:brushed(_, touch)
    sounds.play("rustle", touch.point)
end

return hero
