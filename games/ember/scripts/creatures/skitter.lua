-- Patrols as a sootling does until it sees a hero. Then it rears up, and charges.
local sootling = require("scripts.creatures.sootling")
local sounds = require("scripts.sounds")

---@class Skitter: Sootling
---@field temper number seconds since it reared
local skitter = sootling.extend({ most_health = 3, weight = 1.4, temper = 9.0 }, sootling)

local SIGHT, CHARGE_SPEED = 7, 8.5
local CHARGES_AT, STOPS_AT, CALM_AT = 0.55, 1.35, 2.4

function skitter:act(dt)
    local mover = self.node.mover
    self.temper = self.temper + dt
    if self.temper > CALM_AT and self:sees_hero(SIGHT) then
        self.temper = 0
        sounds.play("hiss", self.node)
    end

    self.wary = self.temper < STOPS_AT
    if self.temper > CALM_AT then
        self:patrol(mover)
    else
        local charging = self.wary and self.temper > CHARGES_AT and not self:is_stopped(mover)
        mover.velocity = { charging and self.heading * CHARGE_SPEED or 0, mover.velocity.y, 0 }
    end
end

return skitter
