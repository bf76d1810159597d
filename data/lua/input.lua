---@meta
-- Devices, players and the player's settings. See docs/input.md and docs/co-op.md.

---@alias itg.ControlSet "keyboard"|"pad"|"second_keys"

---Shakes a player's pad. It replaces any rumble that is going on.
---@param player integer
---@param strength number from 0 to 1
---@param seconds? number 0.2 unless given
---@param high? number the light motor's strength, if it differs
function itg.input.rumble(player, strength, seconds, high) end

---Frees a player's place and devices, from a later tick on. Player 1 stays.
---@param player integer
function itg.input.dismiss(player) end

---For tool scripts: has a player join or leave.
---@param player integer
---@param joined boolean
function itg.input.set_joined(player, joined) end

---Whether the game has an action.
---@param action string
---@return boolean
function itg.input.has(action) end

---@class itg.Node
local Node = {}

---A new sibling with the fields that this node and all below it now have. Their scripts start afresh.
---@return itg.Node
function Node:duplicate() end

---@class itg.Camera
local Camera = {}

---Shakes the picture, as much as the player's settings allow.
---@param strength? number as a share of the view's height; 0.02 unless given
---@param seconds? number 0.3 unless given
function Camera:shake(strength, seconds) end

---Covers the view with a colour that fades, as much as the player's settings allow.
---@param color? itg.ColorLike white unless given
---@param seconds? number 0.2 unless given
function Camera:flash(color, seconds) end

-- In menus, and in `draw` ------------------------------------------------------------------------------------------

---What the player last used.
---@param player? integer
---@return "keyboard"|"xbox"|"playstation"|"switch"|"touch"
function itg.input.device(player) end

---"volume.BUS", "shake", "flash", "rumble", "stick_dead_zone", "trigger_dead_zone", "fullscreen", "vsync", "language",
---or "game.NAME" for one of the game's own.
---@param name string
---@param otherwise? any for one of the game's own that is not set
---@return any
function itg.player_setting(name, otherwise) end

---The rows of a controls menu: the game's own actions, with "-move_x" and "+move_x" for an axis.
---@return string[]
function itg.input.actions() end

---To show them, write "{input:ACTION:SET}" in a text.
---@param action string
---@param set itg.ControlSet
---@return string[]
function itg.input.controls(action, set) end

-- In menus only ----------------------------------------------------------------------------------------------------

---@param name string
---@param value boolean|number|string|nil nil restores the default
function itg.set_player_setting(name, value) end

---All but the controls.
function itg.reset_player_settings() end

---Makes a control the action's only one in its set.
---@param action string
---@param control string such as "key:e" or "pad:left_x-"
---@param conflict? "swap"|"refuse"|"clear" what to do if another action has it; "swap" unless given
---@return boolean bound
---@return string? other the action that had it
function itg.input.rebind(action, control, conflict) end

---@param set? itg.ControlSet all of them unless given
function itg.input.reset_controls(set) end

---Keeps the next press on a set for itg.input.heard. Escape, or a press on another device, gives up, and so does nil.
---@param set itg.ControlSet?
function itg.input.listen(set) end

---@return string? control once
---@return boolean listening whether it is still waiting
function itg.input.heard() end
