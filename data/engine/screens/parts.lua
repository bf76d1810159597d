---What the ready screens are built from. Change the look of them all here.
local parts = {}

parts.INK = itg.color(0.025, 0.028, 0.045)
parts.FAINT = itg.color(0.68, 0.69, 0.75)

---The size of ordinary text, in screen units.
function parts.em()
    local size = itg.screen_size()
    return math.min(size.y / 30, size.x / 25)
end

---@param own table? fields of `theme` that replace the usual ones
function parts.theme(own, em)
    local theme = { text_size = math.max(em, 1), radius = em / 3, control_color = { 0.11, 0.12, 0.17, 0.8 } }
    for field, value in pairs(own or {}) do
        theme[field] = value
    end
    return theme
end

---@return string? name that of the control below `node` that has the focus
function parts.focus_in(node)
    for _, child in ipairs(node:children()) do
        local name = child.button and child.button.focused and child.name or parts.focus_in(child)
        if name then
            return name
        end
    end
end

---Dims the game, and puts a panel over it. Returns the column to fill.
---@param heading string?
---@param width number in ems
function parts.panel(page, em, heading, width)
    page.node.widget.color = parts.INK:with{ a = 0.6 }
    local panel = itg.spawn{ parent = page.node, column = {
        size = { width * em, 0 }, margin = 0.8 * em, padding = 1.1 * em, gap = 0.35 * em, radius = 0.7 * em,
        color = parts.INK:with{ a = 0.93 },
    } }
    if heading then
        itg.spawn{ parent = panel, label = {
            text = heading, text_size = 1.6 * em, align = "center", margin = { 0, 0.2 * em },
        } }
    end
    return panel
end

---A menu in the game's World, in front of its HUD.
---@param column table its fields
function parts.overlay(parent, theme, em, column)
    return itg.spawn{
        parent = parent, screen = true, position = { 0, 0, 100 }, theme = parts.theme(theme, em), column = column,
    }
end

function parts.list(parent, em)
    return itg.spawn{ parent = parent, list = { gap = 0.25 * em } }
end

function parts.button(parent, name, text)
    return itg.spawn{ parent = parent, name = name, button = { text = text, align = "center" } }
end

---Small, faint words.
function parts.note(parent, em, text, align)
    return itg.spawn{ parent = parent, label = {
        text = text, text_size = 0.75 * em, text_color = parts.FAINT, align = align, margin = { 0, 0.2 * em },
    } }
end

---Buttons side by side, ending with one that goes back.
---@param ... { [1]: string, [2]: string } each other's name and text
function parts.foot(parent, em, ...)
    local row = itg.spawn{ parent = parent, row = { gap = 0.35 * em, margin = { 0, 0.2 * em } } }
    for _, button in ipairs{ ... } do
        parts.button(row, button[1], button[2]).button.fill = { 1, 0 }
    end
    parts.button(row, "back", itg.phrase("Back")).button.fill = { 1, 0 }
    return row
end

---A button for each of `names` that is `offered`.
---@param texts table<string, string>
---@param offered table<string, boolean?> false for those to leave out
function parts.entries(parent, names, texts, offered)
    for _, name in ipairs(names) do
        local text = texts[name] or error(("there is no menu entry '%s'"):format(name))
        if offered[name] ~= false then
            parts.button(parent, name, text)
        end
    end
end

function parts.toast(parent, em, text)
    local layer = itg.spawn{ parent = parent, name = "toast", position = { 0, 0, 1 }, widget = { fill = 1 } }
    itg.spawn{ parent = layer, label = {
        text = text, text_size = 0.8 * em, anchor = { 1, 1 }, margin = em, padding = { 0.8 * em, 0.4 * em },
        radius = 0.4 * em, color = { 0.13, 0.14, 0.2, 0.95 },
    } }
    return layer
end

return parts
