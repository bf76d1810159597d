local t = dofile("tests/runtime/script/support.lua")

-- On its third tick the behaviour does something wrong, on line 2 of its file. That tick must fail and be rolled back.
local function refused(top, body, ...)
    t.clear()
    local file = t.script(top .. " function m:update() self.n = (self.n or 0) + 1 if self.n == 3 then\n"
        .. body .. "\nend end")
    itg.spawn({ script = { file = file }, mover = {}, box_collider = {} })
    itg.step(2)
    local hash = itg.hash()
    for _ = 1, 2 do
        t.fails(itg.step, file .. ":2: ", ...)
        t.equal(itg.hash(), hash)
    end
end

refused("", "error('plain')", "plain")
refused("", "error('unplaced', 0)", "unplaced")
refused("", "error({})", "table")
refused("", "local function deeper() return 1 + deeper() end deeper()", "stack overflow")

-- State is plain data.
refused("", "self.callback = function() end", "self.callback", "method's name")
refused("", "self.callback = m.update", "self.callback", "method's name")
refused("", "self.n = function() end", "self.n", "method's name")
refused("", "self.a = { b = { {}, { function() end } } }", "self.a.b[2][1]", "method's name")
refused("", "itg.state.f = print", "itg.state.f")
refused("", "itg.state.t = {} itg.state.t.f = function() end", "itg.state.t.f")
refused("", "self.list = { coroutine.create(print) }", "self.list[1]", "self:sequence")
refused("", "self.t = setmetatable({}, {})", "self.t", "metatable")
refused("", "self[{}] = 1", "for a key")
refused("", "self:after(1, 'update', function() end)", "a timer", "method's name")
refused("", "self.node:queue('x', print)", "method's name")

-- Code holds no state.
refused("", "score = 1", "global 'score'", "self.score")
refused("", "print = nil", "global 'print'")
refused("", "_G.score = 1", "global 'score'")
refused("", "rawset(_G, 'score', 1)", "global 'score'")
refused("", "math.pi = 3", "read-only")
refused("", "itg.input.down = nil", "read-only")
for group, calls in pairs(itg) do
    if type(calls) == "table" and group ~= "edit" then
        refused("", ("itg.%s.count = 1"):format(group), "read-only")
        refused("", ("print(itg.%s.nothing)"):format(group), ("itg.%s has no 'nothing'"):format(group))
    end
end
t.fails(function() return itg.progress["grnat"] end, "did you mean 'grant'")
refused("", "m.count = 1", "module.count", "in self")
refused("m.props = { list = { 1 } }", "m.props.list[1] = 2", "module.props.list[1]")
refused("local cache = { deep = {} }", "table.insert(cache.deep, 1)", "cache.deep[1]")
refused("local list = { 2, 1 }", "table.sort(list)", "read-only")
refused("local list = {}", "setmetatable(list, {})", "read-only")
refused("local memo = setmetatable({}, { __index = rawset })", "local _ = memo.x", "memo.x")
refused("local count = 0", "count = count + 1", "local 'count'", "self.count")
refused("local last", "pcall(function() last = self end)", "local 'last'")
refused("", "self.node.mover.velocity.x = 1", "immutable")

-- What cannot be repeated.
refused("", "next(self)", "use pairs")
refused("", "io.open('x')", "outside the World")
refused("", "os.time()", "itg.tick()")
refused("", "load('')", "require")
refused("", "collectgarbage()", "memory")
refused("", "math.randomseed(1)", "game.json")
refused("", "itg.step(1)", "tool scripts")
refused("", "setmetatable({}, { __gc = print })", "__gc")
refused("", "setmetatable({}, { __mode = 'k' })", "weak tables")
refused("", "local _ = ('%d %p'):format(1, self)", "address")
refused("", "for _ in pairs({ [{}] = 1 }) do end", "no repeatable order")

-- Runaway memory.
refused("", "local s = 'x' while true do s = s .. s end", "out of memory")
refused("", "pcall(string.rep, 'x', 1 << 30)", "out of memory")
refused("local piece = ('x'):rep(1 << 16)", "local all = {} while true do pcall(table.insert, all, piece .. #all) end",
    "out of memory")

t.clear()
t.spawn("function m:update() self.node:send('update') end")
t.fails(itg.step, ".lua:1: events keep sending")

-- Files that cannot be used.
local function unusable(text, ...)
    t.clear()
    local file = t.script("")
    t.write(file, text)
    itg.spawn({ name = "bat", script = { file = file } })
    t.fails(itg.step, file .. ":1: ", "node 'bat'", ...)
end
unusable("return {", "near <eof>")
unusable("", "returning a table")
unusable("function helper() end", "global 'helper'")
unusable("local co = coroutine.wrap(print) return { update = function() co() end }", "'co' is a coroutine")
unusable("itg.spawn({})", "in `start`")
unusable("local _ = itg.state.x", "in `start`")
unusable("local _ = math.random()", "in `start`")
unusable("require('absent')", "absent.lua")
t.clear()
t.write("scripts/binary.lua", string.dump(function() return {} end))
itg.spawn({ script = { file = "scripts/binary.lua" } })
t.fails(itg.step, "scripts/binary.lua", "binary chunk")
t.clear()
itg.spawn({ script = { file = "scripts/absent.lua" } })
t.fails(itg.step, "scripts/absent.lua")
t.clear()

-- All this is allowed.
t.spawn([[
    local shared, built = itg.state, 0
    function m.count() built = built + 1 end
    m.count()
    function m:start()
        local sum = 0
        for n in coroutine.wrap(function() pcall(coroutine.yield, 1) coroutine.yield(2) end) do sum = sum + n end
        shared.sum = sum + built
        self.deep = {}
        for _ = 1, 5000 do self.deep = { self.deep } end
        self.me, self.alias, self.shared, self.node_key = self, self.deep, shared, { [self.node] = self.node.script }
    end
    function m:update() assert(self.me == self and self.alias == self.deep and self.shared == itg.state) end
]])
itg.step(62)
t.repeats(1)
t.equal(itg.state.sum, 4)
