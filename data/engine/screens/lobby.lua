---Waits until a network game begins, or fails to.
local parts = require("engine.screens.parts")

local lobby = {}

---@param menus Menus
---@param page Page
function lobby.build(menus, page)
    local panel = parts.panel(page, menus.em, itg.phrase("Waiting"), 20)
    page.message = parts.note(panel, menus.em, "", "center")
    parts.foot(panel, menus.em)
end

function lobby.update(menus, page)
    local state, message = itg.network.status()
    page.message.label.text = message
    if state == "playing" then
        menus:close()
    elseif state == "off" then
        menus:back()
        menus:tell("failed", message)
    end
end

function lobby.back(menus)
    itg.network.leave()
    menus:back()
end

return lobby
