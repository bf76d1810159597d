---Waits for the press that is to become an action's control, and asks what to do if another action has it.
local controls = require("engine.screens.controls")
local parts = require("engine.screens.parts")

---So that a player with only a pad can change their mind.
local PATIENCE = 5

local listen = {}

---@param menus Menus
---@param page Page
function listen.build(menus, page)
    local em = menus.em
    local panel = parts.panel(page, em, controls.label(menus, page.action), 22)
    if page.conflict then
        local words = itg.spawn{ parent = panel, column = { margin = { 0, 0.5 * em }, gap = 0.2 * em } }
        itg.spawn{ parent = words, label = {
            text = ("{control:%s}"):format(page.control), translate = false, text_size = 1.4 * em, align = "center",
        } }
        parts.note(words, em, itg.phrase("is already used for"), "center")
        itg.spawn{ parent = words, label = { text = controls.label(menus, page.conflict), align = "center" } }
        parts.foot(panel, em, { "swap", itg.phrase("Swap them") }, { "clear", itg.phrase("Take it") })
        return
    end

    local text = page.set == "pad" and itg.phrase("Press a button, or push a stick.") or itg.phrase("Press a key.")
    itg.spawn{ parent = panel, label = { text = text, align = "center", margin = { 0, 0.5 * em } } }
    page.countdown = parts.note(panel, em, "", "center")
    page.countdown.label.translate = false
    if not page.deadline then
        page.deadline = itg.time() + PATIENCE
        itg.input.listen(page.set)
    end
end

function listen.update(menus, page)
    if page.conflict then
        return
    end

    local control, listening = itg.input.heard()
    local left = page.deadline - itg.time()
    if listening and left > 0 then
        page.countdown.label.text = tostring(math.ceil(left))
        return
    end

    itg.input.listen(nil)
    if control then
        local bound, other = itg.input.rebind(page.action, control, "refuse")
        page.control, page.conflict = control, not bound and other or nil
    end
    if page.conflict then
        menus:show()
    else
        menus:back()
    end
end

function listen.pressed(menus, page, button)
    itg.input.rebind(page.action, page.control, button.name)
    menus:back()
end

return listen
