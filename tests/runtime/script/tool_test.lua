local t = dofile("tests/runtime/script/support.lua")

-- Each command is one step of undo, and shows in the World at once.
local room = itg.edit.add({ name = "room", position = { 5, 0 } })
local lamp = itg.edit.add({ name = "lamp", parent = room, sphere_collider = { radius = 1 } })
itg.edit.set(lamp, "sphere_collider.radius", 2)
itg.edit.set(lamp, "parent", nil)
assert(lamp.sphere_collider.radius == 2 and lamp.parent == nil and #lamp.id == 16)
t.near(lamp.position, { 5, 0 })
assert(itg.edit.undo() and lamp.parent == room)
assert(itg.edit.undo() and lamp.sphere_collider.radius == 1)

-- A handle from before an undo still names its node to the editor.
itg.edit.remove(lamp)
assert(not lamp.alive and itg.edit.undo())
itg.edit.set(lamp, "name", "lantern")
assert(itg.find("room/lantern"))
assert(not itg.edit.redo())
t.fails(function() itg.edit.set(itg.spawn({}), "name", "x") end, "spawned in play")
t.fails(function() itg.edit.set(room, "positon", { 1, 1 }) end, "did you mean 'position'")

-- Held input rewinds with the World, and what was recorded plays again.
local function walk()
    itg.step(1)
    return itg.input.value("move_x")
end
itg.input.set(1, "move_x", 1)
itg.step(10)
itg.input.set(1, "move_x", -1)
itg.input.set(2, "jump", true)
itg.step(10)
assert(itg.input.down(2, "jump") and not itg.input.down("jump") and itg.input.joined(2))
t.repeats(15)
itg.rewind(11)
t.equal(walk(), 1.0)
t.equal(walk(), -1.0)
itg.rewind(5)
itg.input.set(1, "jump", 1)
itg.step(10)
assert(itg.input.value("move_x") == 1 and not itg.input.down(2, "jump"))
t.fails(function() itg.input.set(1, "jmup", 1) end, "did you mean 'jump'")
t.fails(function() itg.input.set(0, "jump", 1) end, "count from 1")
t.fails(function() itg.rewind(1000) end, "history holds only")

-- A tool's writes to plain tables are history too, and its references outlast a rewind.
local state = itg.state
state.bag = { coins = 1 }
local bag = state.bag
itg.step(5)
bag.coins = 2
itg.step(5)
bag.coins = 3
itg.step(5)
itg.rewind(7)
assert(state.bag == bag and bag.coins == 2)
itg.rewind(5)
t.equal(bag.coins, 1)

-- Equal states hash alike, however they were built.
state.bag = { a = 1, b = { 2, 3 }, [room] = true }
local hash = itg.hash()
state.bag = { z = 0, y = 0, x = 0, [room] = true, b = { [2] = 3, [1] = 2 } }
state.bag.x, state.bag.y, state.bag.z, state.bag.a = nil, nil, nil, 1
t.equal(itg.hash(), hash)
state.bag.a = 1.0
assert(itg.hash() ~= hash)

-- With no game, a missing file is not the script's fault.
local orphan = itg.spawn({ script = { file = "crawler.lua" } })
t.fails(function() itg.step(1) end, "crawler.lua: an empty world has no files")
orphan:destroy()
