-- Walks, and swings a sword with Space. The targets and the spikes are the kit's own scripts, as they come.
local fighter = require("engine.combat.fighter")

local knight = fighter.extend({ most_health = 3, team = "knights", grace = 1.0, respawn = 1.0 })

function knight:act()
    local mover, sword, heading = self.node.mover, assert(self.node:find("sword")), itg.input.value("move_x")
    mover.velocity = { 6 * heading, mover.velocity.y, 0 }
    if heading ~= 0 then
        sword.position = { heading > 0 and 1.2 or -1.2, 0, 0 }
    end
    if itg.input.pressed("attack") then
        sword.behaviour:open(0.15)
    end
    sword.sprite.visible = sword.behaviour.live
end

function knight.draw(_, canvas)
    canvas:use("world")
    for _, node in ipairs(itg.nodes("script")) do
        for i = 1, node.behaviour.health or 0 do
            canvas:circle(node.world_position + itg.vec(0.3 * i - 0.6, 1.2, 0), 0.11, { color = { 1, 0.35, 0.4 } })
        end
    end
end

return knight
