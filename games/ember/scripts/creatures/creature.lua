-- What all the soot's creatures share. Each has a child `look`, which may `flinch` and `collapse`.
local bearers = require("scripts.bearers")
local effects = require("scripts.effects")
local fighter = require("engine.combat.fighter")
local sounds = require("scripts.sounds")

---@class Creature: Fighter
---@field look itg.Node
---@field sting itg.Node
---@field awake boolean?
local creature = fighter.extend({ team = "soot", stun = 0.3, grace = 0.15 })

local AWAKE, WATCH = itg.vec(20, 12), 6 -- within these metres of a hero; ticks between looks

function creature:start()
    fighter.start(self)
    self.look, self.sting = assert(self.node:find("look")), assert(self.node:find("sting"))
end

---Far from every hero it lies still and unseen, and costs next to nothing.
function creature:update(dt)
    if self.awake == nil or itg.tick() % WATCH == 0 then
        local hero, way = bearers.near(self.node, AWAKE.x)
        self.awake = hero ~= nil and math.abs(way.y) < AWAKE.y
        self.look.enabled, self.sting.enabled = self.awake, self.awake
        if not self.awake then
            self:throw(itg.vec())
        end
    end
    if self.awake then
        fighter.update(self, dt)
    end
end

function creature:hurt()
    effects.burst(self.node.world_position, effects.FUNGUS)
    sounds.play("hit", self.node.world_position)
    self.look:send("flinch")
end

function creature:died()
    sounds.play("puff", self.node.world_position)
    self.look:send("collapse")
end

---@param from itg.Vector
---@param velocity itg.Vector
---@param gravity number
function creature.spit(from, velocity, gravity)
    local props = { velocity = velocity, gravity = gravity }
    itg.spawn({ prefab = "prefabs/spore.json", position = from:with({ z = 0 }), script = { props = props } })
    sounds.play("shot", from)
end

return creature
