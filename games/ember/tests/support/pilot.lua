-- Plays by input alone. It is told where to stand next, and tries one way of getting there after another, rewinding
-- each that fails or hurts. So it finds its way again when a creature, a ledge or the engine has changed a little.
local pilot = {}

local ACTIONS = { "move_x", "move_y", "jump", "dash", "attack", "menu_accept" }
local FEET, PATIENCE, LONGEST = 0.75, 25, 900

-- `jump` is "edge" (or wall) or "now". The others are ticks after that: of steering, a second jump and a dash.
local WAYS = {
    {},
    { jump = "edge" },
    { jump = "now" },
    { jump = "now", steer = 14 },
    { drop = true },
    { jump = "edge", again = 26, needs = "double_jump" },
    { jump = "now", again = 24, needs = "double_jump" },
    { jump = "now", again = 24, steer = 26, needs = "double_jump" },
    { jump = "edge", again = 40, dash = 70, needs = "double_jump dash" },
    { jump = "edge", dash = 26, needs = "dash" },
}
local WAITS = { 0, 20, 45, 80, 130 }

local function body()
    return assert(itg.find("player"))
end

---Holds these actions, and no others, for some ticks.
function pilot.hold(input, ticks)
    for _, action in ipairs(ACTIONS) do
        itg.input.set(1, action, input[action] or 0)
    end
    itg.step(ticks or 1)
end

local function stick_for(x)
    local speed = body().mover.velocity.x
    return math.max(-1, math.min(1, 2 * (x - body().world_position.x - speed * math.abs(speed) / 100)))
end

local function ahead(distance, size)
    local place = body().world_position + itg.vec(distance * body().behaviour.facing, 0.3, 0)
    return itg.overlap({ position = place, size = size }, { triggers = true })
end

-- Swings at any creature in front, and dashes at soot.
local function with_reflexes(input)
    for _, node in ipairs(ahead(1.8, { 3, 2.6, 1 })) do
        local creature = node.behaviour and node.behaviour.team == "soot"
        input.attack = creature and itg.tick() % 2 or input.attack
        input.dash = node.name == "soot" and itg.tick() % 2 or input.dash
    end
    return input
end

local function is_at_edge(x)
    local here = body().world_position
    local step = itg.vec(x > here.x and 0.5 or -0.5, 0, 0)
    local level = { layers = "default" }
    return not itg.raycast(here + step, { 0, -1, 0 }, 1.6, level) or itg.raycast(here, step, 1.3, level) ~= nil
end

local function input_for(way, x, flown)
    local jumping = flown and flown >= 1 and flown ~= way.again
    return with_reflexes({
        move_x = (flown or 0) >= (way.steer or 0) and stick_for(x) or 0,
        move_y = way.drop and -1,
        jump = jumping and 1,
        dash = way.dash and flown == way.dash and 1,
    })
end

local function attempt(way, wait, x, y, bruises)
    local hero, least_health = body(), math.max(1, body().behaviour.health - bruises)
    local flown, still, place = nil, 0, hero.world_position
    for tick = 1, LONGEST do
        if tick > wait then
            flown = flown and flown + 1 or (way.jump == "now" or way.jump == "edge" and is_at_edge(x)) and 0 or nil
        end
        pilot.hold(tick > wait and input_for(way, x, flown) or with_reflexes({}))

        local now = hero.world_position
        still, place = tick > wait and now:distance(place) < 0.01 and still + 1 or 0, now
        if hero.behaviour.health < least_health or still > PATIENCE then
            return false
        elseif hero.mover.grounded and math.abs(now.x - x) < 0.4 and math.abs(now.y - FEET - y) < 0.45 then
            return true
        end
    end
end

local function reach(x, y)
    local began = itg.tick()
    for bruises = 0, 1 do
        for _, wait in ipairs(WAITS) do
            for _, way in ipairs(WAYS) do
                local possible = not way.needs or itg.progress.has(way.needs)
                if possible and attempt(way, wait, x, y, bruises) then
                    return
                end
                itg.rewind(itg.tick() - began)
            end
        end
    end
    error(("found no way from %s to (%g, %g)"):format(body().world_position, x, y), 3)
end

---Stands at each place in turn.
---@param ... number[] an x and the ground's y
function pilot.go(...)
    for _, place in ipairs({ ... }) do
        reach(place[1], place[2])
    end
end

---Lets up to 15 seconds go by until `happened` returns true.
function pilot.wait_for(what, happened, input)
    for _ = 1, LONGEST do
        if happened() then
            return
        end
        pilot.hold(input or {})
    end
    error("waited in vain for " .. what, 2)
end

---Hears out whoever is speaking. Returns whether anyone was.
function pilot.listen()
    local dialogue, spoke = itg.service("dialogue"), false
    while dialogue and dialogue:is_open() do
        pilot.hold({}, 20)
        pilot.hold({ menu_accept = 1 })
        spoke = true
    end
    return spoke
end

---Enters a doorway, or greets someone.
function pilot.press_up()
    pilot.hold({}, 5)
    pilot.hold({ move_y = 1 }, 5)
    pilot.hold({}, 10)
    return pilot.listen()
end

local function exchange(boss, tactic)
    for tick = 1, 50 do
        local way = boss.alive and boss.world_position - body().world_position or itg.vec()
        local closing = math.abs(way.x) > 2 and 1 or 0.2
        pilot.hold(with_reflexes({
            move_x = tactic.flee or (way.x > 0 and closing or -closing),
            jump = (tactic.leap or not tactic.flee and way.y > 2 and math.abs(way.x) < 4) and tick ~= 1 and 1,
            dash = tactic.dash == tick and 1,
        }))
    end
end

---Fights to the end, in exchanges of under a second. It attacks where that is safe, and otherwise dodges.
function pilot.fight(boss)
    local tactics = { {}, { leap = true }, { flee = -1 }, { flee = 1 }, { flee = 0, leap = true },
        { flee = -1, dash = 2 }, { flee = 1, dash = 2 }, {} }
    for _ = 1, 300 do
        local began, health = itg.tick(), body().behaviour.health
        for i, tactic in ipairs(tactics) do
            exchange(boss, tactic)
            if body().behaviour.health >= health or i == #tactics then
                break
            end
            itg.rewind(itg.tick() - began)
        end
        if not boss.alive then
            return
        end
    end
    error("the fight never ended", 2)
end

return pilot
