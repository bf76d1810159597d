---The title screen, over the running game.
local parts = require("engine.screens.parts")

local ENTRIES = { "continue", "new_game", "load", "host", "join", "options", "quit" }
local TEXTS = {
    continue = itg.phrase("Continue"),
    new_game = itg.phrase("New game"),
    load = itg.phrase("Load game"),
    host = itg.phrase("Host a game"),
    join = itg.phrase("Join a game"),
    options = itg.phrase("Options"),
    quit = itg.phrase("Quit"),
}

local title = {}

local function add_name(menus, column)
    local em = menus.em
    if menus.logo ~= "" then
        local logo = itg.spawn{ parent = column, widget = { image = menus.logo, size = { 14 * em, 0 } } }.widget
        logo.size = logo.size * math.min(9 * em / math.max(logo:rect().height, 1), 1)
    else
        local name = menus.name ~= "" and menus.name or itg.settings().name
        local size = math.min(3.8, 24 / math.max(utf8.len(name) or #name, 6)) * em
        itg.spawn{ parent = column, label = { text = name, text_size = math.max(size, 2 * em), align = "center" } }
    end
    if menus.tagline ~= "" then
        itg.spawn{ parent = column, label = {
            text = menus.tagline, text_size = 0.85 * em, text_color = menus.node.theme.accent_color, align = "center",
        } }
    end
end

---@param menus Menus
---@param page Page
function title.build(menus, page)
    local em, wide = menus.em, menus.size.x > 1.2 * menus.size.y
    local band = itg.spawn{ parent = page.node, widget = {
        anchor = { wide and 0.07 or 0.5, 0.5 }, size = { 17 * em, 0 }, fill = { 0, 1 },
        color = parts.INK:with{ a = 0.72 },
    } }
    local column = itg.spawn{ parent = band, column = { fill = { 1, 0 }, margin = 1.5 * em, gap = 0.3 * em } }
    add_name(menus, column)
    itg.spawn{ parent = column, widget = { size = { 0, em } } }

    local slots = menus.saves and itg.saves.list() or {}
    page.latest = nil
    for _, slot in ipairs(slots) do
        page.latest = page.latest or (slot.level ~= "" and slot.name or nil)
    end
    local online = menus.network and itg.network.available()
    parts.entries(parts.list(column, em), menus.entries or ENTRIES, TEXTS,
        { continue = page.latest ~= nil, load = #slots > 0, host = online, join = online })
end

function title.pressed(menus, page, button)
    local name = button.name
    if name == "continue" then
        itg.saves.load(page.latest)
    elseif name == "new_game" and page.latest == "auto" then
        menus:ask(itg.phrase("A new game will replace your automatic save."), TEXTS.new_game)
    elseif name == "new_game" then
        title.confirmed(menus)
    elseif name == "load" then
        menus:open("slots")
    elseif name == "host" or name == "join" then
        menus:open("network", { hosting = name == "host" })
    elseif name == "options" then
        menus:open("options")
    elseif name == "quit" then
        itg.quit()
    end
end

function title.confirmed(menus)
    itg.saves.new_game()
    menus:close()
end

---There is nothing behind the title to go back to.
function title.back() end

return title
