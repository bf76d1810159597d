#!/usr/bin/env bash
# Runs every block of Lua in the manual, in a new game. A block may lean on names and files that its page only speaks
# of, but it must compile, and may not name a call, a component or a field that the engine lacks.
source tests/support/shell.sh

cat >"$work/run.lua" <<'LUA'
local mistakes = { "unknown component", "has no field", "nil value %(field '[%w_]+'%)", "nil value %(method", "no option",
    "expected", "bad argument" }
local whole, faults = 0, 0

local function try(place, code)
    local chunk, fault = load(code, "=" .. place, "t", setmetatable({ print = function() end }, { __index = _G }))
    if chunk and not code:find("itg%.step%(%d%d%d") and not code:find("while") then
        local ran, why = pcall(chunk)
        whole = whole + (ran and 1 or 0)
        for _, pattern in ipairs(ran and {} or mistakes) do
            fault = fault or (not why:find("got nil") and not why:find("index a nil") and why:find(pattern) and why)
        end
    end
    if fault then
        faults = faults + 1
        io.stderr:write(place, ": ", fault, "\n")
    end
end

for path in assert(io.popen("ls README.md docs/*.md")):lines() do
    local count = 0
    for code in assert(io.open(path)):read("a"):gmatch("\n```lua\n(.-)\n```") do
        count = count + 1
        try(path .. ", block " .. count, code)
    end
end
assert(faults == 0 and whole >= 15, whole .. " blocks ran to their end")
LUA

expect 0 "$integral" new "$work/game"
expect 0 "$integral" script "$work/run.lua" "$work/game"
