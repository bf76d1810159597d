local t = dofile("tests/runtime/script/support.lua")

-- Keys come in order: numbers, strings, booleans, nodes.
local self = t.start([[
    local mixed, seen = { b = 1, ab = 1, a = 1, [10] = 1, [2] = 1, [-0.5] = 1, [true] = 1, [self.node] = 1 }, {}
    for key in pairs(mixed) do
        seen[#seen + 1] = tostring(key)
        mixed.b = nil
    end
    self.order = table.concat(seen, " ")
]])
t.equal(self.order, "-0.5 2 10 a ab true node ''")

-- A length depends on the contents alone.
self = t.start([[
    local built, emptied = { 1, 2, [4] = 4, [8] = 8 }, { 1, 2, 3, 4, 5, 6, 7, 8 }
    emptied[3], emptied[5], emptied[6], emptied[7] = nil, nil, nil, nil
    self.same = #built == #emptied and select("#", table.unpack(built)) == select("#", table.unpack(emptied))
    for n = 0, 70 do assert(#{ ("x"):rep(n):byte(1, -1) } == n) end
]])
assert(self.same)

-- Rewriting `^` and `#` keeps their meaning, and leaves strings and comments alone.
local expressions = [==[{
    2 ^ 3 ^ 2, -2 ^ 2, 2 ^ -1, 2 ^ 2 ^ 3, 3 * 2 ^ 2 + 1, 4 ^ 2.5, "2" ^ 3, 2 ^ #"abc", -#"ab", #"ab" + 1, #"a" .. #"bc",
    2 ^ 53, 10 ^ 15, 9 ^ 0.5, (-2) ^ 3, 0 ^ 0,
    "^#", '\'#', [[#^]], [=[ ]] # ]=], --[[ it's # ]] #{ 1, 2 }, -- it's ^
    #setmetatable({}, { __len = function() return 7 end }), select("#", 1, 2), math.log(1000, 10), math.log(8, 2),
}]==]
self = t.start("self.values = " .. expressions)
for i, expected in ipairs(load("return " .. expressions)()) do
    t.equal(self.values[i], expected)
end

-- The table library agrees with Lua's, and its sort is stable.
self = t.start([[
    local list = {}
    for i = 1, 300 do table.insert(list, math.random(#list + 1), { rank = math.random(5) }) end
    for i, item in ipairs(list) do item.place = i end
    table.sort(list, function(a, b) return a.rank < b.rank end)
    for i = 2, #list do
        local a, b = list[i - 1], list[i]
        assert(a.rank < b.rank or (a.rank == b.rank and a.place < b.place))
    end

    local words = { "c", "d", "a", "b" }
    table.sort(words)
    self.words = table.remove(words, 2) .. table.remove(words) .. table.concat(words) .. tostring(table.remove({}))
    self.text = ("%s %s %5s %%s %s"):format({}, print, 0 / 0, itg.vec(1, 2))
    self.caught = select(2, xpcall(error, function(message) return message .. "!" end, "oh"))
    self.sine = math.sin(1) + math.atan(1, 2) + math.exp(1)
]])
t.equal(self.words, "bdacnil")
t.equal(self.text, "table function   nan %s (1, 2, 0)")
t.equal(self.caught, "oh!")
t.near(self.sine, math.sin(1) + math.atan(1, 2) + math.exp(1))

-- Random numbers are the World's.
t.spawn("function m:update() self.roll = math.random() + itg.random(6) end")
itg.step(20)
t.repeats(10)
