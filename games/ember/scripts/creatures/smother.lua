-- The moth that sits on the beacon. Each third of its health is a phase, with its own round of moves.
local bearers = require("scripts.bearers")
local creature = require("scripts.creatures.creature")
local effects = require("scripts.effects")
local sounds = require("scripts.sounds")

---@class Smother: Creature
---@field arena itg.Node a room, with the fight's `switch` and a child `music`
---@field phase integer 0 while it sleeps
---@field step integer in the phase's round
---@field clock number seconds into that move
---@field seconds number that it lasts
---@field from itg.Vector where the move began
---@field to itg.Vector where it is making for
---@field brood itg.Node[]
local smother = creature.extend({ most_health = 15, stun = 0.0, grace = 0.4, arena = itg.no_node }, creature)

local FLOOR, HOVER, REACH = -4.2, 0.6, 11.5 -- metres from its perch

-- Each move is a method that returns where to fly and in how many seconds.
local PHASES = {
    { pace = 1, light = { 0.8, 0.72, 0.85 }, "stalk", "rear", "dive", "rest" },
    { pace = 1.15, light = { 0.6, 0.45, 0.7 }, "stalk", "spray", "stalk", "rear", "dive", "rest", "wheel", "sweep" },
    { pace = 1.3, light = { 0.3, 0.2, 0.45 }, "hatch", "rear", "dive", "quake", "rest", "wheel", "sweep", "stalk" },
}

smother.update = require("engine.combat.fighter").update -- it is never out of sight

function smother:start()
    creature.start(self)
    itg.provide("boss", self)
    self.phase, self.brood, self.invulnerable = 0, {}, true
end

function smother:sleep()
    self.health, self.invulnerable = self.most_health, true
    self:enter_phase(0)
    self.node.world_position = self.home
end

function smother:enter_phase(phase)
    local light = phase > 0 and PHASES[phase].light or { 0.94, 0.9, 0.92 }
    self.phase, self.step, self.clock, self.sting.behaviour.live = phase, 0, 0, false
    self.look.behaviour.rate = 0.25 + 0.7 * phase
    self.arena.switch.stage = self.most_health - self.health
    self.arena:find("music").enabled = phase > 0
    self.arena.environment.ambient = light
    if phase > 0 then
        self.invulnerable = false
        self:fly(self.home + itg.vec(0, 2, 0), 1.4)
        sounds.play("roar", self.node)
        effects.jolt(nil, 2)
        return
    end
    for _, moth in ipairs(self.brood) do
        moth:destroy()
    end
    self.brood = {}
end

function smother:fly(to, seconds)
    self.from, self.to, self.clock, self.seconds = self.node.world_position, to, 0, seconds
end

function smother:act(dt)
    local hero = bearers.near(self.arena, self.phase == 0 and 10 or 24)
    if self.phase == 0 then
        if hero then
            itg.broadcast("announce", "The Smother")
            self:enter_phase(1)
        end
        return
    elseif not hero then
        return self:sleep()
    end

    local round = PHASES[self.phase]
    self.clock = self.clock + round.pace * dt
    local done = math.min(self.clock / self.seconds, 1)
    self.node.world_position = self.from:lerp(self.to, done * done * (3 - 2 * done))
    if done == 1 then
        self.step = self.step % #round + 1
        self:fly(self[round[self.step]](self, hero.node.world_position))
        self.sting.behaviour.live = round[self.step] ~= "rest" and round[self.step] ~= "stalk"
    end
end

-- Moves --------------------------------------------------------------------------------------------------------------

function smother:spot(x, height)
    return itg.vec(math.max(self.home.x - REACH, math.min(self.home.x + REACH, x)), self.home.y + height, 0)
end

function smother:stalk(prey)
    return self:spot(prey.x + (prey.x < self.home.x and 3 or -3), HOVER), 1.5
end

function smother:rear()
    sounds.play("hiss", self.node)
    self.look:send("flinch")
    return self.to + itg.vec(0, 1.4, 0), 0.7
end

function smother:dive(prey)
    sounds.play("soar", self.node)
    return self:spot(prey.x, FLOOR), 0.7
end

function smother:rest()
    sounds.play("crumble", self.node)
    effects.jolt(nil, 1)
    return self.to, 1.5
end

function smother:spray()
    for turn = -60, 60, 30 do
        creature.spit(self.to, itg.vec(0, -6, 0):rotated(turn), 0)
    end
    return self.to + itg.vec(0, 0.6, 0), 1
end

function smother:quake()
    creature.spit(self.to - itg.vec(0, 0.7, 0), itg.vec(-8, 0, 0), 0)
    creature.spit(self.to - itg.vec(0, 0.7, 0), itg.vec(8, 0, 0), 0)
    return self.to, 0.05
end

function smother:wheel(prey)
    return self:spot(self.home.x + (prey.x < self.home.x and REACH or -REACH), FLOOR), 1.5
end

function smother:sweep()
    sounds.play("roar", self.node)
    return self:spot(2 * self.home.x - self.to.x, FLOOR), 2.4
end

function smother:hatch()
    for i = 1, 2 do
        if not (self.brood[i] and self.brood[i].alive) then
            self.brood[i] = itg.spawn({ prefab = "prefabs/moth.json", position = self.to + itg.vec(4 * i - 6, 0, 0) })
        end
    end
    return self.to, 0.8
end

-- Wounds -------------------------------------------------------------------------------------------------------------

function smother:hurt()
    creature.hurt(self)
    local phase = 1 + (self.most_health - self.health) * #PHASES // self.most_health
    self.arena.switch.stage = self.most_health - self.health
    if self.health > 0 and phase > self.phase then
        self:enter_phase(phase)
        for _, player in ipairs(itg.places.players()) do
            player.behaviour:heal(2)
        end
    end
end

function smother:died()
    self:enter_phase(0)
    self.arena.switch.on = true
    for turn = 0, 330, 30 do
        effects.burst(self.node.world_position + itg.vec(2, 0, 0):rotated(turn), effects.VENOM)
    end
    sounds.play("roar")
    effects.jolt(nil, 3)
    assert(itg.camera()).camera:flash({ 1, 1, 1 }, 1)
    itg.broadcast("announce", "", "Light the beacon")
end

return smother
