-- How a game's hero must feel. It is run against the template and against ember, in an arena above their levels.
local FLOOR, EDGE = 500, 40

local hero = assert(itg.find("player"))
assert(hero.mover and hero:get("collider"), "the hero has a mover and a collider from tick 0")

local function hold(action, value, ticks)
    itg.input.set(1, action, value)
    itg.step(ticks)
end

local function height()
    return hero.position.y - 0.75 - FLOOR
end

local function place(x, y)
    hold("jump", 0, 0)
    hold("move_x", 0, 30)
    hero.position, hero.mover.velocity = { x, FLOOR + 0.75 + y }, { 0, 0, 0 }
    itg.step(15)
end

local function step_until(done)
    for ticks = 0, 600 do
        if done() then
            return ticks
        end
        itg.step(1)
    end
    error("it never happened", 2)
end

local function grounded()
    return hero.mover.grounded
end

local function apex_with_jump_held(ticks)
    place(0, 0)
    local apex = 0
    for tick = 1, 90 do
        hold("jump", tick <= ticks and 1 or 0, 1)
        apex = math.max(apex, height())
    end
    assert(grounded(), "holding the button does not jump again")
    return apex
end

local function jumps_after_running_off(ticks)
    place(EDGE - 2, 0)
    hold("move_x", 1, 1)
    step_until(function() return not grounded() end)
    itg.step(ticks)
    hold("jump", 1, 2)
    return hero.mover.velocity.y > 0
end

local function jumps_if_pressed_before_landing(ticks)
    place(0, 9)
    step_until(grounded)
    itg.rewind(ticks)
    hold("jump", 1, ticks + 3)
    return hero.mover.velocity.y > 0
end

itg.step(30)
local home = hero.position
assert(grounded(), "the hero begins on the ground")

local arena = itg.spawn({ entity = { global = true } })
itg.spawn({ parent = arena, position = { 0, FLOOR - 0.5 }, box_collider = { size = { 2 * EDGE, 1, 1 } } })
itg.spawn({ parent = arena, position = { -20, FLOOR + 2.9 }, box_collider = { size = { 4, 0.2, 1 }, one_way = true } })

place(0, 0)
hold("move_x", -1, 60)
assert(hero.position.x < -7 and hero.position.x > -8, "it runs at 8 metres a second")
hold("move_x", 0, 8)
assert(hero.mover.velocity.x == 0, "and stops short")

local tap, half, full = apex_with_jump_held(1), apex_with_jump_held(10), apex_with_jump_held(90)
assert(math.abs(full - 3.3) < 0.05, "a full jump is 3.3 metres, not " .. full)
assert(tap > 0.5 and tap < 1.3 and half > tap + 0.5 and half < full - 0.5, "a shorter press jumps lower")

place(0, 0)
hold("jump", 1, 1)
hold("jump", 0, 2)
local rising = hero.mover.velocity.y
hold("jump", 1, 1)
assert(hero.mover.velocity.y < rising, "coyote time gives no second jump")

assert(jumps_after_running_off(3), "coyote time")
assert(not jumps_after_running_off(10), "coyote time ends")
assert(jumps_if_pressed_before_landing(4), "the jump buffer")
assert(not jumps_if_pressed_before_landing(12), "the jump buffer forgets")

place(-20, 0)
hold("jump", 1, 60)
assert(grounded() and math.abs(height() - 3) < 0.01, "it jumps up through a one-way platform")
hold("move_y", -1, 60)
assert(grounded() and math.abs(height()) < 0.01, "and drops through it")
hold("move_y", 0, 0)

place(-1000, -FLOOR)
step_until(grounded)
assert(hero.position:distance(home) < 2, "after falling out of the level it is back at the start")
