local t = dofile("tests/runtime/script/support.lua")

local chest = t.script([[
    function m:start()
        self.opened, self.lid = false, itg.find("lid")
        self:after(0.1, "creak")
    end
    function m:creak() self.creaks = (self.creaks or 0) + 1 end
]])
local listener = t.script([[
    function m:start() self.log = {} end
    for _, name in ipairs({ "room_enter", "room_leave", "sector_enter", "zone_leave", "door_enter", "door_passed" }) do
        m[name] = function(self, entity, place)
            local where = type(place) == "string" and place or place.name
            table.insert(self.log, name .. " " .. entity.name .. " " .. where)
        end
    end
]])
t.write("levels/other/level.json", [[{"format": 1, "zones": {
    "town": {"sectors": {"main": {}, "street": {"position": [-50, -50], "size": [100, 100]}}},
    "caves": {"sectors": {"pit": {"position": [950, -50], "size": [100, 100]}}}}}]])
t.write("levels/other/sectors/street.json", ([[{"format": 1, "nodes": {
    "0000000000000001": {"name": "player", "script": {"file": "%s"}},
    "0000000000000002": {"name": "chest", "persistent": {}, "script": {"file": "%s"}},
    "0000000000000003": {"name": "lid"},
    "0000000000000004": {"name": "house", "position": [20, 0], "room": {"interior": true}, "script": {"file": "%s"}},
    "0000000000000005": {"name": "hall", "parent": "0000000000000004", "room": {"size": [2, 2]}},
    "0000000000000006": {"name": "well", "position": [-9, 0],
        "door": {"automatic": false, "sector": "pit", "to": {"node": "0000000000000007"}}}}}]]):format(
    listener, chest, listener))
t.write("levels/other/sectors/pit.json", '{"format": 1, "nodes": {"0000000000000007": {"position": [1000, 0]}}}')
itg.load_level("other")
itg.step(20)

local player = itg.places.players()[1]
local function heard(node)
    local log = table.concat(node.behaviour.log, ", ")
    node.behaviour.log = {}
    return log
end
local function go(x, ticks)
    player.position = { x, 0 }
    itg.step(ticks or 1)
end

-- Rooms are entered from the outside in, and hear of it themselves.
t.equal(heard(player), "sector_enter player street")
go(20)
t.equal(heard(player), "room_enter player house, room_enter player hall")
t.equal(heard(itg.find("house")), "room_enter player house")
t.equal(itg.places.in_room(itg.find("house"))[1], player)
t.equal(itg.places.at({ 20, 0 }), itg.find("hall"))
t.equal(select(3, itg.places.at({ 1000, 0 })), "caves")
assert(itg.places.indoors({ 20, 0 }) and not itg.places.indoors({ 0, 0 }))
go(-9)
t.equal(heard(player), "door_enter player well, room_leave player hall, room_leave player house")

-- A behaviour's self outlasts its sector, with its types and its aliasing.
local self = itg.find("chest").behaviour
self.opened = true
self.loot = { coins = 3, weight = 2.0, at = itg.vec(1, 2, 3), mark = "a\0\xff", big = math.maxinteger }
self.same = self.loot
itg.find("well").door:pass(player)
itg.step(100)
t.repeats(100)
t.equal(heard(player), "door_passed player well, zone_leave player town, sector_enter player pit")
t.equal(table.concat(itg.places.loaded(), " "), "main pit")
t.equal(itg.places.in_zone("caves")[1], player)
go(0, 20)
t.repeats(20)
self = itg.find("chest").behaviour
assert(self.opened and self.same == self.loot and self.lid == itg.find("lid"))
t.equal(self.creaks, 2)
t.equal(self.loot.coins, 3)
t.equal(self.loot.weight, 2.0)
t.equal(self.loot.big, math.maxinteger)
t.equal(self.loot.mark, "a\0\xff")
t.equal(self.loot.at, itg.vec(1, 2, 3))

itg.places.hold("pit")
itg.step(100)
t.equal(#itg.places.loaded(), 3)
t.equal(#itg.places.seen(), 4)
t.fails(function() itg.places.hold("pot") end, "did you mean 'pit'")

-- A trigger reaches another layer only if it says so.
for _, across in ipairs({ false, true }) do
    t.clear()
    itg.spawn({ parent = itg.spawn({ layer = { own_physics = true } }), box_collider = {}, body = {} })
    itg.spawn({ box_collider = { trigger = true, across_layers = across } })
    itg.step(2)
    t.equal(#itg.contacts(), across and 1 or 0)
end
