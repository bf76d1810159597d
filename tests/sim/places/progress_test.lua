-- Pickups, switches, gates and checkpoints, as a player meets them.
local progress = itg.progress
local player = itg.spawn({ name = "player", box_collider = {}, mover = { gravity_scale = 0 } })
local key = itg.edit.add({ position = { 5, 0 }, pickup = { ability = "key" }, sphere_collider = { trigger = true } })
local lever = itg.edit.add({ position = { 10, 0 }, switch = { name = "winch", action = "jump" } })
local door = itg.edit.add({ position = { 20, 0 }, gate = { needs = "key winch" }, box_collider = {} })
itg.edit.add({ position = { 15, 0 }, checkpoint = {} })

local function visit(x)
    player:teleport({ x, 0 })
    itg.step(3)
end

visit(0)
assert(not progress.has("key") and not progress.checkpoint())
visit(5)
assert(progress.has("key") and not key.alive and door.enabled)

visit(10)
assert(not lever.switch.on, "it waits for its action")
itg.input.set(1, "jump", 1)
itg.step(2)
assert(lever.switch.on and progress.reached(lever) and not door.enabled)
assert(table.concat(progress.held(), " ") == "key winch")

lever.switch.on = false
visit(15)
assert(door.enabled and not progress.has("key winch") and progress.checkpoint().x == 15)

itg.rewind(12)
assert(key.alive and #progress.held() == 0)

progress.grant("dash")
assert(progress.has("dash") and not pcall(progress.grant, "two words"))
progress.reset()
assert(not progress.has("dash"))

-- A node that was spawned in play has no id, and is still reached only once.
itg.spawn({ position = { 40, 0 }, pickup = { ability = "lamp", vanishes = false } })
visit(40)
assert(progress.has("lamp"))
progress.grant("lamp", false)
visit(40)
assert(not progress.has("lamp"))
