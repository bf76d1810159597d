local t = dofile("tests/runtime/script/support.lua")

local function version(number, more)
    t.script(([[
        local STANCES = { idle = { version = %d } }
        m.props = { health = 5, %s }
        function m:start() self.hits, self.stance = 0, STANCES.idle self:subscribe("hit") self:every(1 / 60, "beat") end
        function m:hit() self.hits, self.health = self.hits + 1, self.health - 1 end
        function m:beat() self.version = STANCES.idle.version assert(self.stance == STANCES.idle) end
    ]]):format(number, more or ""), "scripts/enemy.lua")
end

version(1)
local enemy = itg.spawn({ script = { file = "scripts/enemy.lua", props = { pinned = 2 } } })
local sword = itg.spawn({})
itg.step(1)
local self = enemy.behaviour
sword:send("hit")
sword:send("hit")

-- Functions, constants and untouched defaults change, and state stays.
for number = 2, 4 do
    version(number, ("armour = %d, pinned = %d"):format(number, number))
    itg.step(2)
    assert(self.version == number and self.health == 3 and self.armour == number and self.pinned == 2)
end

-- The last good code runs through a syntax error, an error while loading, and an emptied file.
for _, broken in ipairs({ "return {", "error('no')", "" }) do
    t.write("scripts/enemy.lua", broken)
    self.version = 0
    itg.step(70)
    assert(self.version == 4 and self.health == 3)
    t.repeats(5)
end
sword:send("hit")
t.equal(self.hits, 3)

-- Meanwhile another file reloads, and so does what requires it.
t.write("scripts/tuning.lua", "return { gone = { 1, print }, speed = 1 }")
local runner = t.spawn([[
    local tuning = require("scripts.tuning")
    local double = tuning.speed * 2
    function m:start() self.gone = tuning.gone end
    function m:update() self.speed = double end
]])
itg.step(1)
t.write("scripts/tuning.lua", "return { speed = 10 }")
itg.step(1)
assert(runner.behaviour.speed == 20 and runner.behaviour.gone[1] == 1)
t.clear()

-- Rewinding shows the past with the code of its time; going on from there takes up the newest.
version(5)
self = itg.spawn({ script = { file = "scripts/enemy.lua" } }).behaviour
itg.step(10)
version(6)
itg.step(10)
itg.rewind(15)
t.equal(self.version, 5)
itg.step(1)
t.equal(self.version, 6)
