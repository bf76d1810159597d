local t = dofile("tests/runtime/script/support.lua")

local function actor()
    t.clear()
    local node = t.spawn([[
        function m:start() self.log, self.glow = "", 0 end
        function m:note(word) self.log = self.log .. (word or "x") end
        function m:is_ready() return self.ready end
        function m:die() self.node:destroy() end
    ]])
    itg.step(1)
    return node.behaviour, node
end

-- Timers count whole ticks, and wait while their node is disabled.
local self, node = actor()
self:after(0.5, "note", "a")
self:cancel(self:after(0.1, "note", "never"))
itg.step(29)
t.equal(self.log, "")
node.enabled = false
itg.step(10)
node.enabled = true
t.equal(self.log, "")
itg.step(1)
t.equal(self.log, "a")

-- A period that is no whole number of ticks does not drift.
self = actor()
self:every(0.025, "note")
itg.step(120)
t.equal(#self.log, 80)
t.repeats(50)
self:cancel("note")
itg.step(10)
t.equal(#self.log, 80)

-- Tweens of keys, nodes and components end exactly on their goals.
self, node = actor()
node.position, node.sprite = { 0, 0, 3 }, {}
self:tween(self, { glow = 8 }, 1, "in_quad", "note")
self:tween(node, { position = { 4, 2 }, rotation = itg.turn(90) }, 1)
self:tween(node.sprite, { tint = { 1, 1, 1, 0 } }, 1)
itg.step(30)
t.near(self.glow, 2)
t.near(node.position, { 2, 1, 3 })
t.near(node.angle, 45)
t.near(node.sprite.tint.a, 0.5)
t.equal(self.log, "")
itg.step(30)
t.repeats(40)
assert(self.glow == 8 and self.log == "x" and node.position == itg.vec(4, 2, 3))

-- Every easing runs from 0 to 1 with no jump.
for _, way in ipairs({ "in_", "out_", "in_out_" }) do
    for _, curve in ipairs({ "quad", "cubic", "sine", "expo", "back", "elastic", "bounce" }) do
        self.glow = 0
        self:tween(self, { glow = 1 }, 4, way .. curve)
        for _ = 1, 240 do
            local before = self.glow
            itg.step(1)
            assert(math.abs(self.glow - before) < 0.07, way .. curve)
        end
        t.equal(self.glow, 1)
    end
end

-- Sequences.
self = actor()
self:sequence({
    { call = "note", with = { "a" } },
    { wait = 0.1 },
    { call = "note", with = { "b" } },
    { wait_until = "is_ready" },
    { tween = self, to = { glow = 1 }, seconds = 0.1 },
    { call = "die" },
    { call = "note", with = { "never" } },
})
itg.step(5)
t.equal(self.log, "a")
itg.step(20)
assert(self.log == "ab" and self.glow == 0)
self.ready = true
itg.step(6)
assert(self.log == "ab" and self.glow == 1 and not self.node.alive)

self = actor()
self:sequence({ { call = "note" }, { wait = 0.1 }, loop = true })
self:sequence({ { call = "is_ready" }, loop = true })
itg.step(59)
t.equal(#self.log, 10)
self:cancel_all()
itg.step(20)
t.equal(#self.log, 10)

-- A tween outlives its target quietly.
local doomed = itg.spawn({})
self:tween(doomed, { angle = 90 }, 1, nil, "note")
itg.step(2)
doomed:destroy()
itg.step(1)
t.equal(#self.log, 11)

-- Mistakes are reported at the script's line.
for body, advice in pairs({
    ["self:after(1, function() end)"] = "method's name",
    ["self:after(1, 'strat')"] = "did you mean 'start'",
    ["self:after('soon', 'start')"] = "number of seconds",
    ["self:tween(self, { absent = 1 }, 1)"] = "cannot tween 'absent'",
    ["self:tween(self.node, { angle = 1 }, 1, 'springy')"] = "no easing 'springy'",
    ["self:sequence({ { wiat = 1 } })"] = "step 1",
    ["self.after(1, 'start')"] = "",
}) do
    t.clear()
    t.fails(function() t.start("\n" .. body) end, ".lua:2: ", advice)
end
