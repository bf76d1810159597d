-- Writes JSON with its keys in order, to four decimal places, and with short values on one line.
local json = {}

local FIRST = { "format", "id", "name", "parent", "order", "path", "node", "field", "interpolation", "time",
    "position" }
local rank = {}
for i, key in ipairs(FIRST) do
    rank[key] = i
end

local function keys_of(object)
    local keys = {}
    for key in pairs(object) do
        keys[#keys + 1] = key
    end
    table.sort(keys, function(a, b)
        local first, second = rank[a] or #FIRST + 1, rank[b] or #FIRST + 1
        return first < second or first == second and a < b
    end)
    return keys
end

local function encode(value, indent)
    if type(value) == "number" then
        return ("%.6g"):format(math.floor(value * 1e4 + 0.5) / 1e4)
    elseif type(value) ~= "table" then
        return type(value) == "string" and '"' .. value .. '"' or tostring(value)
    end

    local items, inner, list = {}, indent .. "  ", #value > 0
    for i, key in ipairs(list and value or keys_of(value)) do
        items[i] = list and encode(key, inner) or ('"%s": %s'):format(key, encode(value[key], inner))
    end
    local open, close, line = list and "[" or "{", list and "]" or "}", table.concat(items, ", ")
    if #line < 160 and not line:find("\n") then
        return open .. line .. close
    end
    return open .. "\n" .. inner .. table.concat(items, ",\n" .. inner) .. "\n" .. indent .. close
end

---Prefabs and clips belong to the editor once they exist, so one is replaced only if RIGS is set.
function json.save(path, value)
    local existing <close> = io.open("games/ember/" .. path)
    if existing and not os.getenv("RIGS") then
        return
    end

    local file = assert(io.open("games/ember/" .. path, "w"))
    file:write(encode(value, ""), "\n")
    file:close()
end

return json
