-- A box or a ball about its node that hurts the fighters in it. See docs/combat.md.
--
-- A weapon's is opened for a swing, and hits each victim once. One that is `live` from the start and hits `again` is a
-- creature's sting, or a bed of spikes.
local fighter = require("engine.combat.fighter")

---@class Hitbox: itg.Behaviour
---@field size itg.Vector its whole extents
---@field radius number above 0, it is a ball
---@field damage number
---@field team string with none, that of the fighter that it is a part of
---@field knockback number metres a second, level and away from its owner
---@field lift number metres a second, upwards
---@field pause number seconds of hit-stop, for both
---@field live boolean
---@field again number seconds until it can hit the same victim; with 0, not in this swing
---@field victims table<itg.Node, number> when each was hit
local hitbox = {
    props = {
        size = itg.vec(1, 1, 1),
        radius = 0.0,
        damage = 1,
        team = "",
        knockback = 6.0,
        lift = 3.0,
        pause = 0.05,
        live = false,
        again = 0.0,
    },
}

local EVERYTHING = { triggers = true }

function hitbox:start()
    self.victims = {}
end

---Begins a swing.
---@param seconds? number how long it lasts; until `close` unless given
function hitbox:open(seconds)
    self.live, self.victims = true, {}
    self:cancel("close")
    if seconds then
        self:after(seconds, "close")
    end
end

function hitbox:close()
    self.live = false
end

---@return itg.Shape
function hitbox:shape()
    if self.radius > 0 then
        return { position = self.node.world_position, radius = self.radius }
    end
    return { position = self.node.world_position, rotation = self.node.world_rotation, size = self.size }
end

---@param victim Fighter
---@param owner Fighter?
---@return Blow
function hitbox:blow_for(victim, owner)
    local from = owner and owner.node or self.node
    local away = (victim.node.world_position - from.world_position):with({ y = 0 })
    local level = away:length() > 0.001 and away:normalized() * self.knockback or away
    return {
        damage = self.damage,
        team = self.team == "" and owner and owner.team or self.team,
        push = level:with({ y = self.lift }),
        pause = self.pause,
        from = from,
        point = self.node.world_position,
    }
end

---@param victim Fighter
---@param owner Fighter?
function hitbox:strike(victim, owner)
    local node, before = victim.node, self.victims[victim.node]
    if before and (self.again <= 0 or itg.time() - before < self.again) then
        return
    end

    local blow = self:blow_for(victim, owner)
    if not victim:take_hit(blow) or not self.node.alive then
        return
    end
    self.victims[node] = itg.time()
    if owner then
        owner:freeze(self.pause)
    end
    (owner or self).node:send("struck", node, blow)
end

-- After physics and animation, so that it is where it is drawn.
function hitbox:late_update()
    if not self.live then
        return
    end

    local owner = fighter.of(self.node)
    if owner and owner.health <= 0 then
        return
    end
    for _, touched in ipairs(itg.overlap(self:shape(), EVERYTHING)) do
        local victim = self.node.alive and touched.alive and fighter.of(touched)
        if victim and victim ~= owner then
            self:strike(victim, owner)
        end
    end
end

return hitbox
