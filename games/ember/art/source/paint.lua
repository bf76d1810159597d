-- Paints all of the game's pictures. From the engine's folder:
--
--     build/integral script games/ember/art/source/paint.lua games/ember
--
-- To paint only some, name them: ONLY="hero sky" build/integral ...
-- With RIGS=1 it also writes the characters' prefabs and clips afresh, over whatever the editor has done to them.
local painters = {
    require("art.source.backdrop"),
    require("art.source.terrain"),
    require("art.source.characters.creatures"),
    require("art.source.machines"),
    require("art.source.storm"),
    require("art.source.houses"),
    require("art.source.street"),
    require("art.source.cave"),
    require("art.source.foes"),
    require("art.source.furnishings"),
    (require("art.source.props")),
}
local only = os.getenv("ONLY")

for _, painter in ipairs(painters) do
    for name, paint in pairs(painter) do
        if not only or (" " .. only .. " "):find(" " .. name .. " ", 1, true) then
            local path = "games/ember/art/" .. name .. ".png"
            paint():save(path)

            local sampling = assert(io.open(path .. ".json", "w"))
            sampling:write('{"format": 1, "filter": "linear"}\n')
            sampling:close()
            print(path)
        end
    end
end
