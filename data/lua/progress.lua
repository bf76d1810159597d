---@meta
-- Abilities, switches and what has been reached, for the Lua language server. This file is never run. docs/routes.md is
-- the manual.

itg.progress = {}

---Whether the players hold an ability, or a named switch is on. With several names, parted by spaces: whether all.
---@param names string
---@return boolean
function itg.progress.has(names) end

---Gives an ability; or with false, takes it away.
---@param ability string
---@param held boolean?
function itg.progress.grant(ability, held) end

---The abilities and named switches, in the order that they came.
---@return string[]
function itg.progress.held() end

---Does what a player's touch does to a pickup, switch, checkpoint or goal.
---@param node itg.Node
---@param player itg.Node? the first player if left out
function itg.progress.reach(node, player) end

---Whether an authored node has ever been reached.
---@param node itg.Node
---@return boolean
function itg.progress.reached(node) end

---Where the checkpoint is that was reached last in this level.
---@return itg.Vector?
function itg.progress.checkpoint() end

---Forgets everything, for a new game.
function itg.progress.reset() end
