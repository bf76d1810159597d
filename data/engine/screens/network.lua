---The form for hosting a game or joining one. lobby.lua does the waiting.
local parts = require("engine.screens.parts")

local PORT = "7777"

local network = {}

local function add_field(page, panel, name, fields)
    fields.value = page.typed[name]
    itg.spawn{ parent = panel, name = name, text_field = fields }
end

---@param menus Menus
---@param page Page
function network.build(menus, page)
    local em = menus.em
    local panel = parts.panel(page, em, page.hosting and itg.phrase("Host a game") or itg.phrase("Join a game"), 24)
    page.typed = page.typed or { address = itg.player_setting("game.last_host", ""), port = PORT, password = "" }
    page.players = page.players or 2

    if page.hosting then
        itg.spawn{ parent = panel, name = "players", choice = {
            text = "Players", options = { "2", "3", "4" }, value = page.players - 1,
        } }
    else
        add_field(page, panel, "address", { text = itg.phrase("Address"), hint = itg.phrase("The host's") })
    end
    add_field(page, panel, "port", { text = itg.phrase("Port"), limit = 5 })
    add_field(page, panel, "password", { text = itg.phrase("Password"), hint = itg.phrase("None"), secret = true })
    if page.problem then
        parts.note(panel, em, page.problem, "center")
    end
    parts.foot(panel, em, { "go", page.hosting and itg.phrase("Host") or itg.phrase("Join") })
end

function network.changed(_, page, control)
    if control.choice then
        page.players = control.choice.value + 1
    else
        page.typed[control.name] = control.text_field.value
    end
end

---@return boolean? begun
---@return string? problem
local function begin(page)
    local typed = page.typed
    local port = typed.port:match("^%d+$") and tonumber(typed.port)
    if not port or port < 1 or port > 65535 then
        return false, itg.phrase("A port is a number from 1 to 65535.")
    elseif page.hosting then
        return itg.network.host{ port = port, players = page.players, password = typed.password }
    elseif typed.address == "" then
        return false, itg.phrase("Type the host's address.")
    end

    itg.set_player_setting("game.last_host", typed.address)
    local address = typed.address:find(":") and typed.address or typed.address .. ":" .. port
    return itg.network.join{ address = address, password = typed.password }
end

function network.pressed(menus, page)
    local begun
    begun, page.problem = begin(page)
    if begun then
        menus:open("lobby")
    else
        menus:show()
    end
end

function network.failed(menus, page, problem)
    page.problem = problem
    menus:show()
end

return network
