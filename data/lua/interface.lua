---@meta
-- Menus and translations, for the Lua language server. This file is never run. docs/interface.md and
-- docs/translating.md are the manual.

---The top widget of the menu that takes a player's input, if there is one.
---@param player? integer
---@return itg.Node?
function itg.active_menu(player) end

---In `draw` it gives the player's language, and in a tick the World's. Widgets and `text` translate themselves.
---@param text string
---@param values? table<string, string|number> For each {NAME} in the text. `context` tells like texts apart.
---@return string
function itg.translate(text, values) end

---@param one string
---@param many string
---@param values table<string, string|number> Its `count` chooses the form.
---@return string
function itg.translate_plural(one, many, values) end

---Returns the text as it is, and marks it as one for translators.
---@param text string
---@return string
function itg.phrase(text) end

---Such as "de" or "pt_BR", or "" for the words as they were written.
---@return string
function itg.language() end

---Sets the World's language.
---@param language string
function itg.set_language(language) end

---@class itg.Widget
local Widget = {}

---Where it is, in screen units. Nil while its node is not active.
---@return itg.Rect?
function Widget:rect() end
