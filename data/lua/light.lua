---@meta
-- Light, for the Lua language server. This file is never run. docs/light.md is the manual.

---How bright a point is, shadows included: 0 is dark, and 1 shows a surface in its own colours.
---@param point itg.VectorLike
---@return number
function itg.brightness(point) end

---The same in linear red, green and blue, as x, y and z.
---@param point itg.VectorLike
---@return itg.Vector
function itg.light_at(point) end

---What the eye's adaptation multiplies the picture by: 1 without `auto_exposure`.
---@return number
function itg.exposure() end
