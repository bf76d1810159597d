-- Long lists are checked and drawn by a quicker way than other tables, which must miss nothing.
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
