---Asks whether the player is sure. See menus:ask.
local parts = require("engine.screens.parts")

local question = {}

---@param menus Menus
---@param page Page
function question.build(menus, page)
    local em = menus.em
    local panel = parts.panel(page, em, nil, 20)
    itg.spawn{ parent = panel, label = { text = page.question, align = "center", margin = { 0, 0.6 * em } } }
    parts.foot(panel, em, { "yes", page.yes })
    page.focus = page.focus or "back"
end

function question.pressed(menus, page)
    menus:back()
    menus:tell("confirmed", page.about)
end

return question
