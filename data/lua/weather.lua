---@meta
-- Wind and particles, for the Lua language server. This file is never run. docs/weather.md is the manual.

---The air's velocity at a point in this tick, in metres a second. It is zero indoors.
---@param point itg.VectorLike In world space.
---@return itg.Vector
function itg.wind(point) end

---@class itg.Particles
local Particles = {}

---Throws some particles at once, whether or not it is `emitting`.
---@param count integer
function Particles:emit(count) end
