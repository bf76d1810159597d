---Sound, display and comfort. Each control is named after the player's setting that it changes.
local parts = require("engine.screens.parts")

local BUSES = { "master", "music", "effects" }
local VOLUMES = {
    master = itg.phrase("Volume"),
    music = itg.phrase("Music"),
    effects = itg.phrase("Effects"),
    ambience = itg.phrase("Ambience"),
    voice = itg.phrase("Voices"),
    interface = itg.phrase("Menus"),
}

---Each in its own words, so that whoever needs it can find it.
local LANGUAGES = {
    cs = "Čeština", da = "Dansk", de = "Deutsch", el = "Ελληνικά", en = "English", es = "Español", fi = "Suomi",
    fr = "Français", hu = "Magyar", it = "Italiano", ja = "日本語", ko = "한국어", nb = "Norsk", nl = "Nederlands",
    pl = "Polski", pt = "Português", pt_BR = "Português (Brasil)", ro = "Română", ru = "Русский", sv = "Svenska",
    tr = "Türkçe", uk = "Українська", zh = "中文", zh_CN = "简体中文", zh_TW = "繁體中文",
}

local options = {}

local function add_slider(list, setting, text)
    local value = itg.player_setting(setting)
    itg.spawn{ parent = list, name = setting, slider = { text = text, value = value, step = 0.05 } }
end

local function add_toggle(list, setting, text)
    itg.spawn{ parent = list, name = setting, toggle = { text = text, value = itg.player_setting(setting) } }
end

local function add_languages(menus, page, list)
    local labels = menus.labels or {}
    local names, chosen = { labels.language or LANGUAGES.en }, 1
    page.languages = { "", table.unpack(itg.menus.languages()) }
    for index = 2, #page.languages do
        local code = page.languages[index]
        names[index] = labels[code] or LANGUAGES[code] or code
        chosen = code == itg.player_setting("language") and index or chosen
    end
    if #names > 1 then
        itg.spawn{ parent = list, name = "language", choice = { text = "Language", options = names, value = chosen } }
    end
end

---@param menus Menus
---@param page Page
function options.build(menus, page)
    local em = menus.em
    local panel = parts.panel(page, em, itg.phrase("Options"), 24)
    local list = parts.list(panel, em)
    add_languages(menus, page, list)

    parts.note(list, em, itg.phrase("Sound"))
    for _, bus in ipairs(menus.volumes or BUSES) do
        add_slider(list, "volume." .. bus, (menus.labels or {})[bus] or VOLUMES[bus] or bus)
    end

    parts.note(list, em, itg.phrase("Display"))
    add_toggle(list, "fullscreen", itg.phrase("Full screen"))
    add_toggle(list, "vsync", itg.phrase("Vertical sync"))

    parts.note(list, em, itg.phrase("Comfort"))
    add_slider(list, "shake", itg.phrase("Screen shake"))
    add_slider(list, "flash", itg.phrase("Flashes"))
    add_slider(list, "rumble", itg.phrase("Rumble"))

    parts.foot(panel, em, { "controls", itg.phrase("Controls") }, { "reset", itg.phrase("Reset") })
end

function options.changed(_, page, control)
    if control.name == "language" then
        itg.set_player_setting("language", page.languages[control.choice.value])
    else
        itg.set_player_setting(control.name, (control.slider or control.toggle).value)
    end
end

function options.pressed(menus, _, button)
    if button.name == "controls" then
        menus:open("controls")
    else
        menus:ask(itg.phrase("Put these options back as they were at first?"), itg.phrase("Reset"))
    end
end

function options.confirmed(menus)
    itg.reset_player_settings()
    menus:show()
end

return options
