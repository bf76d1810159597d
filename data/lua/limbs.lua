---@meta
-- Fur and ragdolls, for the Lua language server. This file is never run. docs/limbs.md is the manual.

---@class itg.Fur
local Fur = {}

---Hits it: it parts there, and sheds some strands.
---@param point itg.VectorLike In world space.
---@param velocity? itg.VectorLike About how fast the strands fly off.
function Fur:ruffle(point, velocity) end

---@class itg.Ragdoll
local Ragdoll = {}

---The node whose `body` carries a bone, from the tick in which `active` is set until it is cleared.
---@param bone? itg.Node Without one, the ragdoll's own node.
---@return itg.Node?
function Ragdoll:part(bone) end
