---The pause menu. It stops a local game; a network game goes on behind it.
local parts = require("engine.screens.parts")

local ENTRIES = { "resume", "save", "load", "options", "title", "quit" }
local TEXTS = {
    resume = itg.phrase("Resume"),
    save = itg.phrase("Save game"),
    load = itg.phrase("Load game"),
    options = itg.phrase("Options"),
    title = itg.phrase("Quit to title"),
    quit = itg.phrase("Quit"),
}

local pause = {}

---@param menus Menus
---@param page Page
function pause.build(menus, page)
    local state, _, player = itg.network.status()
    local saves = menus.saves and (state == "off" or player == 1) -- a network game's slots are its host's
    local panel = parts.panel(page, menus.em, state == "off" and itg.phrase("Paused") or itg.phrase("Menu"), 15)
    parts.entries(parts.list(panel, menus.em), menus.pause_entries or ENTRIES, TEXTS,
        { save = saves, load = saves and #itg.saves.list() > 0, title = menus.title })
end

function pause.pressed(menus, page, button)
    local name = button.name
    if name == "resume" then
        menus:close()
    elseif name == "save" or name == "load" then
        menus:open("slots", { saving = name == "save" })
    elseif name == "options" then
        menus:open("options")
    elseif menus.saves then
        menus:ask(itg.phrase("What you have not saved will be lost."), TEXTS[name], name)
    else
        pause.confirmed(menus, page, name)
    end
end

function pause.confirmed(menus, _, entry)
    if entry == "quit" then
        itg.quit()
        return
    end

    itg.network.leave()
    if not menus:networked() then
        itg.saves.new_game()
        menus:close()
        menus:open("title")
    end
end

return pause
