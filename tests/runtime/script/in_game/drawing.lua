local t = dofile("tests/runtime/script/support.lua")

local picture = os.getenv("GAME") .. "/picture.png"
local function draw()
    itg.screenshot(picture, 64, 64)
    local file <close> = assert(io.open(picture, "rb"))
    return file:read("a")
end

local function drawn(body)
    t.clear()
    t.spawn([[local list, count = {}, 0
        function m:start() self.list, self.xs = { { n = 1 } }, { -2, 2 } itg.state.bag = {} itg.provide("me", self) end
        function m:draw(canvas) ]] .. body .. " end")
    itg.step(1)
    local hash = itg.hash()
    local ok, result = pcall(draw)
    t.equal(itg.hash(), hash)
    return ok and result or error(result, 0)
end

-- Each call draws something, and a batch draws what single sprites do.
local blank = drawn("")
for _, call in ipairs({
    "line({ 0, 0 }, { 3, 3 }, { width = 2 })",
    "path({ { 0, 0 }, { 3, 0 }, { 3, 3 } }, { closed = true })",
    "rect({ 0, 0, 2, 2 }, { color = { 1, 0, 0 } })",
    "circle({ 0, 0 }, self.list[1].n)",
    "triangle({ 0, 0 }, { 3, 0 }, { 0, 3 })",
    "text(#self.xs, { 0, 0 }, { size = 5, align = 'center' })",
    "use('screen') canvas:pen({ blend = 'additive' }) canvas:rect({ 0, 0, canvas:screen_size().x, 100 })",
}) do
    assert(drawn("canvas:" .. call) ~= blank, call)
end
local batch = drawn("canvas:sprites(nil, { x = self.xs, y = 1, angle = { 0, 45 }, size = 2 })")
assert(batch ~= blank)
assert(batch == drawn([[
    for i, x in pairs(self.xs) do canvas:sprite(nil, { x, 1 }, { angle = 45 * (i - 1), size = 2 }) end
]]))

-- Nothing else changes.
for _, write in ipairs({
    "self.x = 1",
    "self.list[1].n = 2",
    "for _, item in pairs(self.list) do item.n = 2 end",
    "rawget(self, 'list')[1] = nil",
    "table.remove(self.list)",
    "itg.state.bag.x = 1",
    "itg.service('me').x = 1",
    "self.node.behaviour.x = 1",
    "itg.copy({ self })[1].x = 1",
    "self.node.position = { 1, 1 }",
    "self.node:destroy()",
    "self:after(1, 'start')",
    "itg.spawn({})",
    "math.random()",
}) do
    t.fails(function() drawn(write) end, ".lua:3: ", "`draw` may only draw")
end
t.fails(function() drawn("count = 1") end, ".lua:3: ", "local 'count'")
t.fails(function() drawn("canvas:rect({ 0, 0, 1, 1 }, { colour = 1 })") end, "did you mean 'color'")
t.fails(function() drawn("canvas:sprites(nil, { x = { 1, 2 }, y = { 1 } })") end, "y[2]")

-- What the tick can ask about the screen and about tiles.
t.clear()
itg.spawn({ position = { 5, 1 }, camera = { height = 10 } })
t.near(itg.world_to_screen({ 5, 1 }), itg.screen_size() / 2)
t.near(itg.screen_to_world(itg.screen_size():with({ y = 0 }) / 2), { 5, 6 })
assert(itg.measure_text("wide words").x > 2 * itg.measure_text("i").x)

local map = itg.spawn({ tilemap = { tilesets = { "tiles.json" } } }).tilemap
map:set(-3, 2, 7, { flip_x = true })
local tile, options = map:get(-2.5, 2.9)
assert(tile == 7 and options.flip_x and not options.flip_y and options.tileset == 1)
map:set(-3, 2, nil)
t.equal(map:get(-3, 2), nil)
