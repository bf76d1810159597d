-- Each creature against a hero who stands still, and against one who fights back.
local walker = require("tests.support.walker")
local body = walker.body()
local X = body.world_position.x
walker.stand(5)
local hero = body.behaviour

local function meet(name, y)
    walker.appear(X, 0)
    hero:revive(body.world_position)
    hero.grace_left, hero.facing = 0, 1
    return itg.spawn({ prefab = "prefabs/" .. name .. ".json", position = { X + 3.2, y } })
end

for name, y in pairs({ sootling = 0.42, skitter = 0.42, moth = 2, puffcap = 0.6 }) do
    local creature = meet(name, y)
    walker.wait_for("a " .. name .. " to sting", function()
        return hero.health == hero.most_health - 1
    end)

    hero.grace_left = 100
    walker.wait_for("a " .. name .. " to die", function()
        if creature.alive then
            local way = creature.world_position.x - body.world_position.x
            itg.input.set(1, "move_x", math.max(-1, math.min(1, way / 4)))
            itg.input.set(1, "attack", itg.tick() % 2)
        end
        return not creature.alive
    end)
    itg.input.set(1, "attack", 0)
    walker.stand(120)
end

-- Landing on a sootling is the end of it, and throws the hero up unhurt.
local sootling = meet("sootling", 0.42)
body:teleport({ X + 2.6, 3.5 })
walker.wait_for("the stomp", function()
    return not sootling.alive
end)
itg.step(6)
assert(body.mover.velocity.y > 5 and hero.health == hero.most_health)

-- Water costs a flame and gives back the last footing. The last flame gives back the last brazier.
walker.appear(-178.8, -46)
walker.clear_creatures()
walker.appear(-170, -44.6)
hero.health = 2
for _, x in ipairs({ -170, -178.8 }) do
    hero.grace_left = 0
    body:teleport({ -173.5, -47 })
    walker.stand(120)
    itg.expect_near(body.world_position.x, x, 0.3)
end
assert(hero.health == hero.most_health)

-- The Smother mends when it is left alone.
walker.appear(232, 40)
local boss = walker.find("smother").behaviour
assert(boss.phase == 1 and boss:take_hit({ damage = 5 }) and boss.phase == 2)
walker.appear(238.5, 40)
assert(not itg.state.won, "the beacon cannot be lit under it")
walker.appear(214.6, 40)
walker.stand(30)
assert(boss.phase == 0 and boss.health == boss.most_health)
