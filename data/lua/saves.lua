---@meta
-- Save slots and the player's menus. This file is never run. docs/saves.md and docs/screens.md are the manual.

itg.saves = {}

---Saves as this tick ends, after sending `saving` to every node. Behind the title screen it does nothing.
---@param slot? string "auto" unless given
function itg.saves.save(slot) end

---Loads as this tick ends. The new nodes are sent `begin` and `game_loaded`.
---@param slot? string "auto" unless given
---@return boolean found
---@return string? problem why not; or with true, why the backup is used
function itg.saves.load(slot) end

---Forgets itg.state, progress, the map and all that persists, and begins the first level as this tick ends.
function itg.saves.new_game() end

---@param slot string
function itg.saves.erase(slot) end

---@class itg.Slot
---@field name string
---@field level string empty if neither the slot nor its backup can be read
---@field summary string
---@field date string
---@field played number seconds
---@field damaged boolean

---The latest first.
---@return itg.Slot[]
function itg.saves.list() end

---Sets the words that the slots screen shows for saves from now on, in place of the name of the player's room.
---@param summary string
function itg.saves.set_summary(summary) end

---Seconds since the new game began, across saves.
---@return number
function itg.saves.time_played() end

---Why the latest save could not be written, if it could not.
---@return string?
function itg.saves.problem() end

itg.menus = {}

---In the game's World: whether it is only running behind the title screen.
---@return boolean
function itg.menus.at_title() end

-- In the menu World only -------------------------------------------------------------------------------------------

---Says what the open menus do to the game. It gets no input under any of these; "pause" also stops a local game, and
---"title" hides what it has on the screen.
---@param hold "title"|"pause"|"input"|nil
function itg.menus.hold(hold) end

---False when play is to begin at once: under --edit or --level, after F1, and in a network game.
---@return boolean
function itg.menus.wants_title() end

---Whether the game has a menu of its own open, such as its map.
---@return boolean
function itg.menus.game_has_menu() end

---What the game has just done with a slot, if anything. Ask in every tick.
---@return "saved"|"save_failed"|"erased"|"loaded"|"loaded_backup"|"load_failed"|nil
---@return string? slot
function itg.menus.news() end

---The languages that the game has translations for, such as "de".
---@return string[]
function itg.menus.languages() end
