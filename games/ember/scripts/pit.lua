-- Deep water, or a long drop.
local bearers = require("scripts.bearers")
local fighter = require("engine.combat.fighter")

local pit = {}

function pit:collision_enter(other)
    local hero, creature = bearers.of(other), fighter.of(other)
    if hero then
        hero:fall()
    elseif creature and creature.health > 0 then
        creature:die()
    end
end

return pit
