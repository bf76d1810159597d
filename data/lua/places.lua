---@meta
-- Zones, sectors, rooms and doors, for the Lua language server. This file is never run. docs/world.md is the manual.

itg.places = {}

---The active nodes with a `player`; or where none has one, the node named "player".
---@return itg.Node[]
function itg.places.players() end

---The innermost room that holds a point, and the names of its sector and zone.
---@param point itg.VectorLike
---@return itg.Node? room
---@return string? sector
---@return string? zone
function itg.places.at(point) end

---Whether a point is in an `interior` room.
---@param point itg.VectorLike
---@return boolean
function itg.places.indoors(point) end

---The entities in a room, or in a room inside it.
---@param room itg.Node
---@return itg.Node[]
function itg.places.in_room(room) end

---@param sector string
---@return itg.Node[]
function itg.places.in_sector(sector) end

---@param zone string
---@return itg.Node[]
function itg.places.in_zone(zone) end

---The names of the sectors that are loaded.
---@return string[]
function itg.places.loaded() end

---Loads a sector now and keeps it, however far the players go.
---@param sector string
---@param held? boolean False lets it go again.
function itg.places.hold(sector, held) end

---@class itg.SeenPlace
---@field kind "room"|"sector"
---@field name string
---@field sector string?
---@field zone string?
---@field min itg.Vector
---@field max itg.Vector
---@field interior boolean

---The rooms and sectors that players have been in, in the order that they found them.
---@return itg.SeenPlace[]
function itg.places.seen() end

---@class itg.Door
local Door = {}

---Takes a node to where the door leads, locked or not.
---@param traveller itg.Node
function Door:pass(traveller) end
