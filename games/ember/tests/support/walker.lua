-- Steers the hero with real input, as a player would.
local walker = {}

local FEET = 0.75 -- below the hero's centre

function walker.find(path)
    return assert(itg.find(path), path .. " is missing")
end

function walker.body()
    return walker.find("player")
end

---One tick of running towards `x`. Returns whether the hero is standing there.
function walker.steer_to(x)
    local body = walker.body()
    local speed = body.mover.velocity.x
    local remaining = x - body.world_position.x - speed * math.abs(speed) / 100
    itg.input.set(1, "move_x", math.max(-1, math.min(1, remaining * 2)))
    itg.step(1)
    return math.abs(x - body.world_position.x) < 0.3 and body.mover.grounded
end

local function go(x, y, jump)
    itg.input.set(1, "jump", 0)
    itg.step(1)
    itg.input.set(1, "jump", jump and 1 or 0)
    for _ = 1, 600 do
        if walker.steer_to(x) and math.abs(walker.body().world_position.y - FEET - y) < 0.3 then
            return
        end
    end
    error(("the hero got to %s on the way to (%g, %g)"):format(walker.body().world_position, x, y), 3)
end

---Goes on foot to stand at (x, y).
function walker.walk(x, y)
    go(x, y, false)
end

---Goes there in one jump.
function walker.jump(x, y)
    go(x, y, true)
end

---Lets go of the stick for that long.
function walker.stand(ticks)
    itg.input.set(1, "move_x", 0)
    itg.step(ticks)
end

---Is put down there, and given time to settle.
function walker.appear(x, y)
    walker.body():teleport({ x, y + FEET, 0 })
    walker.stand(30)
end

---Of those that are loaded.
function walker.clear_creatures()
    for _, node in ipairs(itg.nodes("script")) do
        if node.alive and node.behaviour and node.behaviour.team == "soot" and node.behaviour.health then
            node:destroy()
        end
    end
end

---Lets up to 15 seconds go by until `happened` returns true.
function walker.wait_for(what, happened)
    for _ = 1, 900 do
        if happened() then
            return
        end
        itg.step(1)
    end
    error("waited in vain for " .. what, 2)
end

return walker
