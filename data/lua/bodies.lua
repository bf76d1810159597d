---@meta
-- Rigid bodies, for the Lua language server. This file is never run. docs/bodies.md is the manual.

---@class itg.Body
local Body = {}

---Pushes it through the next tick.
---@param force itg.VectorLike In newtons, in world space.
---@param point? itg.VectorLike Where, in world space. Without one, at its centre of mass.
function Body:apply_force(force, point) end

---Changes its velocity at once.
---@param impulse itg.VectorLike In newton seconds, in world space.
---@param point? itg.VectorLike Where, in world space. Without one, at its centre of mass.
function Body:apply_impulse(impulse, point) end

---Turns it through the next tick.
---@param torque itg.VectorLike|number In newton metres. One number turns it about Z.
function Body:apply_torque(torque) end

---Changes its angular velocity at once.
---@param impulse itg.VectorLike|number In newton metre seconds. One number turns it about Z.
function Body:apply_angular_impulse(impulse) end

---Wakes it, and all that touch it or are joined to it.
function Body:wake() end

---The mass in use: its `mass`, or else what its colliders weigh.
---@return number
function Body:total_mass() end

---@return itg.Vector point In world space.
function Body:centre_of_mass() end

---How fast the point of it that is now at `point` moves.
---@param point itg.VectorLike
---@return itg.Vector
function Body:velocity_at(point) end
