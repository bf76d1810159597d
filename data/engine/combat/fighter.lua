-- Something with health: it can be hit, thrown back, killed and brought back. See docs/combat.md.
--
-- As a node's script it makes a target. For a hero or a creature, extend it and write `act` in place of `update`:
--
--     local guard = require("engine.combat.fighter").extend({ most_health = 2, team = "guards" })
--     function guard:act(dt) ... end

---@class Blow
---@field damage? number 1 unless given
---@field team? string does no harm to this team
---@field push? itg.Vector the velocity that it gives to something of weight 1
---@field pause? number seconds of hit-stop
---@field from? itg.Node who dealt it
---@field point? itg.Vector where it came from

---@class Fighter: itg.Behaviour
---@field most_health number
---@field team string with none, anyone can hit it
---@field grace number seconds after a hit in which no other lands
---@field stun number seconds after a hit in which it does not act
---@field weight number divides knockback; with 0 there is none
---@field respawn number seconds from dying to coming back; with 0 it is destroyed
---@field health number
---@field home itg.Vector where it comes back
---@field invulnerable boolean for as long as a script leaves it so
---@field grace_left number
---@field stun_left number
---@field pause_left number
---@field held? { velocity: itg.Vector?, gravity: number?, speeds: table<itg.Node, number> } what a hit-stop gives back
---@field act? fun(self: Fighter, dt: number)
local fighter = { props = { most_health = 3, team = "", grace = 0.0, stun = 0.2, weight = 1.0, respawn = 0.0 } }

local STILL = itg.vec(0, 0, 0)
local DRAG = 6 -- the share of its speed that it loses each second on the ground, while it does not act

---A behaviour that inherits from this one, with more props or other defaults.
---@param props? table
---@param base? table another behaviour to inherit from instead
---@return any
function fighter.extend(props, base)
    local child = { props = {} }
    base = base or fighter
    for _, source in ipairs({ base.props, props or {} }) do
        for name, default in pairs(source) do
            child.props[name] = default
        end
    end
    return setmetatable(child, { __index = base })
end

---The fighter that a node is, or is a part of.
---@param node itg.Node?
---@return Fighter?
function fighter.of(node)
    while node and not (node.behaviour and node.behaviour.take_hit) do
        node = node.parent
    end
    return node and node.behaviour
end

function fighter:start()
    self.health, self.home, self.invulnerable = self.most_health, self.node.world_position, false
    self.grace_left, self.stun_left, self.pause_left = 0, 0, 0
end

local function motion_of(node)
    return node.mover or node.body
end

function fighter:update(dt)
    if self.held then
        self.pause_left = self.pause_left - dt
        if self.pause_left > -dt / 2 then
            return
        end
        self:resume()
    end

    self.grace_left = math.max(self.grace_left - dt, 0)
    if self.stun_left > 0 or self.health <= 0 or not self.act then
        self:reel(dt)
    else
        self:act(dt)
    end
end

-- A mover has no friction of its own, so it would slide for ever.
function fighter:reel(dt)
    local mover = self.node.mover
    self.stun_left = math.max(self.stun_left - dt, 0)
    if mover and mover.velocity.y <= 0 and mover.grounded or mover and mover.gravity_scale == 0 then
        mover.velocity = mover.velocity * math.max(0, 1 - DRAG * dt)
    end
end

-- Hits -------------------------------------------------------------------------------------------------------------

---@param blow Blow
function fighter:can_be_hit(blow)
    local friendly = self.team ~= "" and self.team == blow.team
    return self.health > 0 and self.grace_left == 0 and not self.invulnerable and not friendly
end

---@param blow Blow
---@return boolean landed
function fighter:take_hit(blow)
    if not self:can_be_hit(blow) then
        return false
    end

    self.health = math.max(self.health - (blow.damage or 1), 0)
    self.grace_left, self.stun_left = self.grace, self.stun
    if blow.push and self.weight > 0 then
        self:throw(blow.push / self.weight)
    end
    self:freeze(blow.pause or 0)
    self.node:send("hurt", blow)
    if self.node.alive and self.health == 0 then
        self:die(blow)
    end
    return true
end

---Sets its velocity: now, or when its hit-stop ends.
---@param velocity itg.Vector
function fighter:throw(velocity)
    local motion = motion_of(self.node)
    if motion and self.held then
        self.held.velocity = velocity
    elseif motion then
        motion.velocity = velocity
    end
end

---@param amount? number all of it unless given
function fighter:heal(amount)
    if self.health > 0 then
        self.health = math.min(self.health + (amount or self.most_health), self.most_health)
    end
end

-- Hit-stop ---------------------------------------------------------------------------------------------------------

local function hold_animator(node, speeds)
    if node.animator then
        speeds[node], node.animator.speed = node.animator.speed, 0
    end
end

---Holds it still, in mid-air and mid-clip. The rest of the world goes on, so other players feel nothing.
---@param seconds number
function fighter:freeze(seconds)
    self.pause_left = math.max(self.pause_left, seconds)
    if self.held or seconds <= 0 then
        return
    end

    local held, motion = { speeds = {} }, motion_of(self.node)
    if motion then
        held.velocity, held.gravity = motion.velocity, motion.gravity_scale
        motion.velocity, motion.gravity_scale = STILL, 0
    end
    hold_animator(self.node, held.speeds)
    for _, child in ipairs(self.node:children()) do
        hold_animator(child, held.speeds)
    end
    self.held = held
end

function fighter:resume()
    local held, motion = self.held, motion_of(self.node)
    self.held, self.pause_left = nil, 0
    if held and held.velocity and motion then
        motion.velocity, motion.gravity_scale = held.velocity, held.gravity
    end
    for node, speed in pairs(held and held.speeds or {}) do
        if node.alive and node.animator then
            node.animator.speed = speed
        end
    end
end

-- Dying, and coming back -------------------------------------------------------------------------------------------

---Kills it, whatever protects it.
---@param blow? Blow
function fighter:die(blow)
    self.health = 0
    self:cancel("revive")
    self.node:send("died", blow)
    if not self.node.alive then
        return
    elseif self.respawn > 0 then
        self:after(self.respawn, "revive")
    else
        self.node:destroy()
    end
end

---Brings it back whole.
---@param place? itg.Vector its `home` unless given
function fighter:revive(place)
    self:cancel("revive")
    self:resume()
    self:throw(STILL)
    self.health, self.grace_left, self.stun_left = self.most_health, self.grace, 0
    self.node:teleport(place or self.home)
    self.node:send("respawned")
end

return fighter
