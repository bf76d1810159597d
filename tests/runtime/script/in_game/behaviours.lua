local t = dofile("tests/runtime/script/support.lua")

-- Hooks come in order, and props start out in self with the types of their defaults.
local door = itg.edit.add({ name = "door" })
local props = { speed = 3, lives = 2.0, door = door, way = { 0, 1 } }
local lever = itg.edit.add({ script = { props = props, file = t.script([[
    m.props = { speed = 2.0, lives = 1, door = itg.no_node, way = itg.vec(), list = { 1 }, label = "x" }
    local function note(name) return function() table.insert(itg.state.log, name) end end
    for _, name in ipairs({ "start", "begin", "update", "late_update", "exit" }) do m[name] = note(name) end
]]) } })
itg.state.log = {}
itg.step(1)
local self = lever.behaviour
t.equal(self.speed, 3.0)
t.equal(self.lives, 2)
assert(self.door == door and self.way == itg.vec(0, 1) and self.label == "x" and self.node == lever)
self.list[1], self.lives = 5, 0

-- Editing a prop writes just that key.
itg.edit.set(lever, "script.props.speed", 7)
assert(self.speed == 7 and self.lives == 0 and self.list[1] == 5)
itg.edit.set(lever, "script.props.speed", nil)
t.equal(self.speed, 2.0)

-- Another file is another behaviour.
lever.script.file = t.script("function m:start() self.fresh = self.label == nil end")
itg.step(1)
assert(lever.behaviour.fresh)
t.equal(table.concat(itg.state.log, " "), "start begin update late_update exit")
t.clear()

-- Events, with arguments; calls between behaviours; services.
local bell = t.spawn([[
    function m:start() self.rung = 0 itg.provide("bell", self) end
    function m:ring(times, _, by) self.rung, self.by = self.rung + times, by end
]])
local listener = t.spawn([[
    function m:start() self.heard = 0 self:subscribe("ring", "hear", self.bell) end
    function m:hear() self.heard = self.heard + 1 end
    function m:deafen() self:unsubscribe("ring", "hear", self.bell) end
    function m:late_update() if self.asked then self.asked = nil self.bell:queue("ring", 100, nil, self) end end
]], { bell = bell })
itg.step(1)
bell:send("ring", 2, nil, "me")
itg.service("bell"):ring(1, nil, "a call")
assert(bell.behaviour.rung == 3 and listener.behaviour.heard == 1)
listener.behaviour.asked = true
itg.step(3)
t.repeats(2)
assert(bell.behaviour.rung == 103 and bell.behaviour.by == listener.behaviour and listener.behaviour.heard == 2)
itg.broadcast("deafen")
bell:send("ring", 1)
t.equal(listener.behaviour.heard, 2)

-- A method that an event reaches both by its name and by a subscription runs once.
local echo = t.spawn([[
    function m:start() self.hits = 0 self:subscribe("hit") end
    function m:hit() self.hits = self.hits + 1 end
]])
itg.step(1)
echo:send("hit")
itg.broadcast("hit")
bell:send("hit")
t.equal(echo.behaviour.hits, 3)
t.fails(function() bell:send("ring", {}) end, ".lua:2:", "arithmetic")
bell:destroy()
t.equal(itg.service("bell"), nil)
t.clear()

-- A trigger's exit names a node that has died.
local switch = t.spawn([[
    function m:collision_enter(other, contact) self.entered, self.trigger = other, contact.trigger end
    function m:collision_exit(other) self.left = other.name .. (other.alive and "" or " died") end
]])
switch.box_collider = { trigger = true }
local crate = itg.spawn({ name = "crate", box_collider = {}, body = { gravity_scale = 0 } })
itg.step(2)
assert(switch.behaviour.entered == crate and switch.behaviour.trigger)
crate:destroy()
itg.step(1)
t.equal(switch.behaviour.left, "crate died")

-- A tool's reference to a behaviour that a rewind brings back.
self = switch.behaviour
itg.step(2)
switch:destroy()
itg.step(2)
itg.rewind(3)
t.equal(switch.behaviour, self)
t.clear()

-- Modules, classes, inheritance, and constants held in state.
t.write("scripts/counter.lua", [[
    local Counter = { LIMITS = { low = { 1 } } }
    Counter.__index = Counter
    function Counter.new() return setmetatable({ n = 0 }, Counter) end
    function Counter:update() self.counter.n = self.counter.n + 1 end
    function Counter:double() return self.n * 2 end
    return Counter
]])
local heir = t.spawn([[
    local Counter = require("scripts.counter")
    assert(Counter == require("counter"))
    setmetatable(m, { __index = Counter })
    function m:start() self.counter, self.limit = Counter.new(), Counter.LIMITS.low end
    function m:is_whole() return self.limit == Counter.LIMITS.low and getmetatable(self.counter) == Counter end
    function m:late_update() assert(self:is_whole()) end
]])
itg.step(70)
t.repeats(5)
t.equal(heir.behaviour.counter:double(), 140)
t.repeats(69)
t.clear()

-- Prefabs and levels.
local model = itg.edit.add({ name = "bat", sphere_collider = { radius = 3 } })
itg.edit.make_prefab(model, "prefabs/bat.json")
self = t.start([[self.bat = itg.spawn({ prefab = "prefabs/bat.json", position = { 1, 2 } })]])
assert(self.bat.sphere_collider.radius == 3 and self.bat.position.y == 2)
t.spawn([[function m:start() itg.state.kept = itg.parameter("absent", "default") itg.load_level("other") end]])
itg.step(1)
assert(itg.level() == "other" and #itg.nodes() == 0 and itg.state.kept == "default")
