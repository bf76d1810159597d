---@meta
-- Transform gizmos, for the Lua language server. This file is never run. docs/gizmos.md is the manual.

---@class itg.Gizmo
local Gizmo = {}

---Replaces its targets, and first finishes any drag. With none, it does not show.
---@param nodes? itg.Node|itg.Node[]
function Gizmo:select(nodes) end

---@return itg.Node[]
function Gizmo:selected() end

---Whether it is being dragged or the pointer is on it: a press is then the gizmo's, and not for picking.
---@return boolean
function Gizmo:has_pointer() end

---Ends any drag, and puts its targets back.
function Gizmo:cancel() end
