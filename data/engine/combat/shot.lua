-- A hit box that flies until it strikes a fighter or something solid, or its `life` runs out. See docs/combat.md.
local fighter = require("engine.combat.fighter")
local hitbox = require("engine.combat.hitbox")

---@class Shot: Hitbox
---@field velocity itg.Vector
---@field gravity number metres a second, each second
---@field life number seconds
local shot = fighter.extend({ velocity = itg.vec(), gravity = 0.0, life = 5.0, radius = 0.2, live = true }, hitbox)

function shot:start()
    hitbox.start(self)
    self:after(self.life, "spend")
end

function shot:update(dt)
    self.velocity = self.velocity - itg.vec(0, self.gravity * dt, 0)
    local place, step = self.node.world_position, self.velocity * dt

    -- A fast one stops at what it would have passed through, for the hit box to find.
    local hit = step:length() > 0 and itg.raycast(place, step, step:length())
    local victim = hit and fighter.of(hit.node)
    if hit and not victim then
        self:spend()
    elseif hit and victim and victim:can_be_hit({ team = self.team }) then
        self.node.world_position = hit.point
    else
        self.node.world_position = place + step
    end
end

function shot:struck()
    self:spend()
end

function shot:spend()
    self.node:send("spent")
    self.node:destroy()
end

return shot
