---Each action, with its control on the keyboard and on a pad. Pressing one opens listen.lua.
local parts = require("engine.screens.parts")

local SETS = { { "keyboard", itg.phrase("Keyboard") }, { "pad", itg.phrase("Pad") } }
local LABELS = {
    ["-move_x"] = itg.phrase("Left"),
    ["+move_x"] = itg.phrase("Right"),
    ["+move_y"] = itg.phrase("Up"),
    ["-move_y"] = itg.phrase("Down"),
    ["-look_x"] = itg.phrase("Look left"),
    ["+look_x"] = itg.phrase("Look right"),
    ["+look_y"] = itg.phrase("Look up"),
    ["-look_y"] = itg.phrase("Look down"),
    jump = itg.phrase("Jump"),
}

local controls = {}

---From the game's `labels`, or else made from its name: "place_crate" is "Place crate".
function controls.label(menus, action)
    return (menus.labels or {})[action] or LABELS[action] or (action:gsub("_", " "):gsub("^%l", string.upper))
end

---@param menus Menus
---@param page Page
function controls.build(menus, page)
    local em = menus.em
    local panel = parts.panel(page, em, itg.phrase("Controls"), 24)
    local heads = itg.spawn{ parent = panel, row = { gap = 0.25 * em } }
    itg.spawn{ parent = heads, widget = { fill = { 1, 0 } } }
    for _, set in ipairs(SETS) do
        parts.note(heads, em, set[2], "center").label.size = { 6 * em, 0 }
    end

    local list = parts.list(panel, em)
    for _, action in ipairs(itg.input.actions()) do
        local row = itg.spawn{ parent = list, row = { gap = 0.25 * em } }
        itg.spawn{ parent = row, label = { text = controls.label(menus, action), fill = { 1, 0 } } }
        for _, set in ipairs(SETS) do
            local control = itg.input.controls(action, set[1])[1]
            itg.spawn{ parent = row, name = set[1] .. " " .. action, button = {
                text = control and ("{input:%s:%s}"):format(action, set[1]) or "–", translate = false,
                size = { 6 * em, 0 }, align = "center",
            } }
        end
    end
    parts.foot(panel, em, { "reset", itg.phrase("Reset") })
end

function controls.pressed(menus, _, button)
    local set, action = button.name:match("^(%S+) (.+)$")
    if action then
        menus:open("listen", { set = set, action = action })
    else
        menus:ask(itg.phrase("Put every control back as it was at first?"), itg.phrase("Reset"))
    end
end

function controls.confirmed(menus)
    itg.input.reset_controls()
    menus:show()
end

return controls
