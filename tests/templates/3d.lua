-- The 3D template: walking, jumping, looking and changing view.
local hero = assert(itg.find("player"))
local home = hero.world_position

local function hold(action, value, ticks)
    itg.input.set(1, action, value)
    itg.step(ticks)
    itg.input.set(1, action, 0)
    itg.step(15)
    local moved = hero.world_position - home
    hero:teleport(home)
    return moved
end

assert(hero.id and hero.mover)
itg.step(5)
assert(hero.mover.grounded)
assert(hold("move_y", 1, 30):distance({ 0, 0, -2.5 }) < 0.1, "forward is -Z")
assert(hold("move_x", 1, 30):distance({ 2.5, 0, 0 }) < 0.1)
assert(math.abs(hold("jump", 1, 5).y - 1.2) < 0.1)

hold("look_x", 1, 36)
assert(hold("move_y", 1, 30):distance({ 2.5, 0, 0 }) < 0.1, "forward follows the view")

hold("view", 1, 1)
assert(assert(itg.camera()).orbit_camera and assert(itg.find("figure")).enabled)
assert(hold("move_y", 1, 30):distance({ 2.5, 0, 0 }) < 0.1, "the orbit looks the same way")
hold("view", 1, 1)
assert(assert(itg.camera()).flight_camera and hold("move_y", 1, 30):length() < 0.01, "the hero waits during a flight")
hold("view", 1, 1)
assert(assert(itg.camera()).first_person_camera and not assert(itg.find("figure")).enabled)

assert(itg.find_path(hero, { 0, 2, -8 }).complete, "the terrace can be reached")
hero:teleport({ 100, 0, 0 })
itg.step(200)
assert(hero.world_position:distance(home) < 0.01, "a fall ends at home")
