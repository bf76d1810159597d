---The save slots: the numbered ones to save into, or all that there are to load from.
local parts = require("engine.screens.parts")

local slots = {}

local function clock(seconds)
    local whole = math.floor(seconds)
    return ("%d:%02d:%02d"):format(whole // 3600, whole // 60 % 60, whole % 60)
end

local function heading(name)
    if name == "auto" then
        return { text = itg.phrase("Automatic") }
    elseif name:match("^%d+$") then
        return { text = itg.phrase("Slot {number}"), values = { number = name } }
    end
    return { text = name, translate = false }
end

---@param slot itg.Slot?
local function summary(slot)
    if not slot then
        return itg.phrase("Empty")
    elseif slot.damaged then
        return slot.level == "" and itg.phrase("Damaged") or itg.phrase("Damaged, but it has a backup")
    end
    return slot.summary ~= "" and slot.summary or slot.level
end

---@param slot itg.Slot?
local function add_card(list, em, name, slot)
    local card = itg.spawn{ parent = list, name = "slot " .. name, button = {
        size = { 0, 3.4 * em }, padding = { 0.8 * em, 0.5 * em },
    } }
    local function add(corner, fields)
        fields.anchor = corner
        if corner[2] == 1 then
            fields.text_size, fields.text_color = 0.75 * em, parts.FAINT
        end
        itg.spawn{ parent = card, label = fields }
    end

    add({ 0, 0 }, heading(name))
    add({ 0, 1 }, { text = summary(slot) })
    if slot and slot.level ~= "" then
        add({ 1, 0 }, { text = clock(slot.played), translate = false })
        add({ 1, 1 }, { text = slot.date, translate = false })
    end
    return card
end

---@param menus Menus
---@param page Page
function slots.build(menus, page)
    local em = menus.em
    local panel = parts.panel(page, em, page.saving and itg.phrase("Save game") or itg.phrase("Load game"), 24)
    local list = parts.list(panel, em)
    page.used = {}
    for _, slot in ipairs(itg.saves.list()) do
        page.used[slot.name] = slot
        if not page.saving then
            add_card(list, em, slot.name, slot).button.disabled = slot.level == ""
        end
    end
    for number = 1, page.saving and menus.slots or 0 do
        add_card(list, em, tostring(number), page.used[tostring(number)])
    end
    parts.foot(panel, em)
end

function slots.pressed(menus, page, button)
    local name = button.name:sub(#"slot " + 1)
    if page.saving and page.used[name] then
        menus:ask(itg.phrase("Replace the game that is saved there?"), itg.phrase("Replace"), name)
    elseif not page.saving and menus.pages[1].name == "pause" then
        menus:ask(itg.phrase("What you have not saved will be lost."), itg.phrase("Load game"), name)
    else
        slots.confirmed(menus, page, name)
    end
end

function slots.confirmed(_, page, name)
    if page.saving then
        itg.saves.save(name)
    else
        itg.saves.load(name)
    end
end

function slots.news(menus)
    menus:show()
end

return slots
