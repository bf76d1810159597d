-- The stubs in data/lua declare every call that is bound, and no other.
local stubs = assert(io.popen("cat data/lua/*.lua")):read("a")

local declared = {}
for owner, name in stubs:gmatch("\nfunction ([%w.]+)[.:]([%w_]+)%(") do
    declared[owner .. "." .. name] = false
end

local function expect(functions, ...)
    for name, value in pairs(functions) do
        if type(value) == "function" then
            local found = false
            for _, owner in ipairs({ ... }) do
                if declared[owner .. "." .. name] ~= nil then
                    declared[owner .. "." .. name], found = true, true
                end
            end
            assert(found, ("%s.%s has no stub"):format(..., name))
        end
    end
end

local function members_of(value)
    return select(2, debug.getupvalue(debug.getmetatable(value).__index, 1))
end

expect(itg, "itg")
expect(itg.input, "itg.input")
expect(itg.places, "itg.places")
expect(itg.saves, "itg.saves")
expect(itg.menus, "itg.menus")
expect(itg.network, "itg.network")
expect(itg.progress, "itg.progress")
expect(itg.edit, "itg.edit")
expect(members_of(itg.vec()), "Vector", "Tuple")
expect(members_of(itg.quat()), "Rotation", "Tuple")
expect(members_of(itg.no_node), "Node")

local classes = {}
for class in stubs:gmatch("%-%-%-@field [%w_]+ itg%.(%w+) # Nil if") do
    classes[#classes + 1] = class
end
for _, members in pairs(members_of(itg.spawn({ layer = {} }).layer)) do
    expect(members, table.unpack(classes))
end

-- A tool is never handed these two, so they are found by what they hold.
for _, value in pairs(debug.getregistry()) do
    local metatable = type(value) == "table" and getmetatable(value)
    if type(value) == "table" and rawget(value, "subscribe") then
        expect(value, "Behaviour")
    elseif metatable and type(metatable.__index) == "table" and rawget(metatable.__index, "sprites") then
        expect(value, "Canvas")
    end
end

-- The expectations are there only under `integral test`.
local unbound = {}
for name, bound in pairs(declared) do
    unbound[#unbound + 1] = not bound and not name:find("^itg%.expect_") and name or nil
end
assert(#unbound == 0, "these have a stub, but are not bound: " .. table.concat(unbound, ", "))
