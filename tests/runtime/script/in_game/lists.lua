-- Long lists are drawn, and the state is checked, by a quick way that must miss nothing.
local t = dofile("tests/runtime/script/support.lua")

local FILL = "self.list = {} for i = 1, 1000 do self.list[i] = i % 2 == 0 and i or itg.vec(i, 0) end "

-- Asking for the length of a list with a hole makes Lua shorten its own idea of the list.
for _, shape in ipairs({ "", "self.list[900] = nil self.list[1000] = nil local _ = #self.list " }) do
    for _, key in ipairs({ "1", "512", "999", "1001", "5000", "'name'" }) do
        local path = key == "'name'" and "self.list.name" or "self.list[" .. key .. "]"
        t.clear()
        t.fails(function() t.start(FILL .. shape .. "self.list[" .. key .. "] = function() end") end,
            path .. " cannot hold a function")
        t.clear()
        t.fails(function() t.start(FILL .. shape .. "self.list[" .. key .. "] = { print }") end,
            path .. "[1] cannot hold a function")
    end
end

local function picture_of(xs)
    local path = os.getenv("GAME") .. "/list.png"
    t.clear()
    t.spawn("function m:draw(canvas) local xs = {} " .. xs ..
        " canvas:sprites(nil, { x = xs, y = 0, count = 600, size = { 0.01, 3 } }) end")
    itg.step(1)
    itg.screenshot(path, 256, 64)
    local file <close> = assert(io.open(path, "rb"))
    return file:read("a")
end

-- Filled from its end, much of a list is not in the table's array.
local forwards = picture_of("for i = 1, 600 do xs[i] = i % 7 == 0 and i // 100 or i / 100 end")
assert(forwards == picture_of("for i = 600, 1, -1 do xs[i] = i % 7 == 0 and i // 100 + 0.0 or i / 100 end"))
assert(forwards ~= picture_of("for i = 1, 600 do xs[i] = 0 end"))
t.fails(function() picture_of("for i = 1, 600 do xs[i] = i == 300 and {} or 1 end") end, "x[300] must be a finite")
t.fails(function() picture_of("for i = 1, 600 do xs[i] = i == 301 and 1 / 0 or 1 end") end, "x[301] must be a finite")

-- A state that has passed once is then only glanced at.
for change, complaint in pairs({
    ["self.deep.er.f = print"] = "self.deep.er.f cannot hold a function",
    ["self.deep.er[self.deep] = 1"] = "self.deep.er cannot have a table for a key",
    ["self.deep.er[itg.vec()] = 1"] = "self.deep.er cannot have a vector for a key",
    ["self.deep.er.api = itg.input"] = "self.deep.er.api cannot hold",
    ["setmetatable(self.deep.er, {})"] = "self.deep.er has a metatable that state cannot hold",
    ["local s = ('x'):rep(1 << 20) for i = 1, 300 do self.deep[i] = s end"] = "too large",
}) do
    t.clear()
    t.spawn("local K = { 1 } function m:start() self.deep = { er = { K, [self.node] = true } } self.left = 5 end " ..
        "function m:update() self.left = self.left - 1 if self.left == 0 then " .. change .. " end end")
    itg.step(4)
    t.fails(function() itg.step(1) end, complaint)
end
