---The player's menus: a stack of pages, of which the top one shows. It runs in the menu World, with `menus` from
---game.json as its props.
---
---A page is a module with `build(menus, page)`, which spawns its widgets below page.node. It may also have `pressed`
---and `changed`, which get the control, and `back`, `update` and `news`.
local parts = require("engine.screens.parts")

local PAGES = {
    title = require("engine.screens.title"),
    pause = require("engine.screens.pause"),
    options = require("engine.screens.options"),
    controls = require("engine.screens.controls"),
    listen = require("engine.screens.listen"),
    slots = require("engine.screens.slots"),
    network = require("engine.screens.network"),
    lobby = require("engine.screens.lobby"),
    question = require("engine.screens.question"),
}

local NEWS = {
    saved = itg.phrase("Saved"),
    save_failed = itg.phrase("The game could not be saved. The slot is as it was."),
    loaded_backup = itg.phrase("The save was damaged, so the one before it is loaded."),
    load_failed = itg.phrase("That save cannot be loaded."),
}

---@class Page
---@field name string
---@field node itg.Node
---@field focus string? the name of the control that had the focus
---@field [string] any whatever it was opened with, and its own

---@class Menus: itg.Behaviour
---@field title boolean
---@field saves boolean
---@field network boolean
---@field slots integer
---@field name string
---@field tagline string
---@field logo string
---@field entries string[]?
---@field pause_entries string[]?
---@field volumes string[]?
---@field labels table<string, string>?
---@field theme table?
---@field pages Page[]
---@field size itg.Vector
---@field em number
---@field toast itg.Node?
local menus = {
    props = { title = false, saves = false, network = false, slots = 3, name = "", tagline = "", logo = "" },
}

function menus:start()
    self.pages = {}
    self:fit()
    if self.title and itg.menus.wants_title() and not self:networked() then
        self:open("title")
    end
end

---Sizes are in ems, which follow the screen, so that the menus suit a phone and a game of few pixels alike.
function menus:fit()
    self.size = itg.screen_size()
    self.em = parts.em()
    self.node:add("theme", parts.theme(self.theme, self.em))
end

function menus:networked()
    return itg.network.status() ~= "off"
end

-- The stack ---------------------------------------------------------------------------------------------------------

---@return Page?
function menus:top()
    return self.pages[#self.pages]
end

function menus:hide()
    local page = self:top()
    if page and page.node.alive then
        page.focus = parts.focus_in(page.node) or page.focus
        page.node:destroy()
    end
end

---Builds the top page afresh.
function menus:show()
    self:hide()
    local page, bottom = self:top(), self.pages[1]
    itg.menus.hold(bottom and (bottom.name == "title" and "title" or "pause"))
    if not page then
        return
    end

    page.node = itg.spawn{ parent = self.node, name = page.name, widget = { fill = 1 } }
    PAGES[page.name].build(self, page)
    local control = page.focus and page.node:find(page.focus)
    if control and control.button then
        control.button.focused = true
    end
end

---@param name string
---@param page table? what the page is to know
function menus:open(name, page)
    self:hide()
    page = page or {}
    page.name, page.node = name, itg.no_node
    table.insert(self.pages, page)
    self:show()
end

function menus:back()
    self:hide()
    table.remove(self.pages)
    self:show()
end

function menus:close()
    self:hide()
    self.pages = {}
    self:show()
end

---Calls one of the top page's functions. Returns whether it has it.
function menus:tell(name, ...)
    local page = self:top()
    local handler = page and PAGES[page.name][name]
    if handler then
        handler(self, page, ...)
    end
    return handler ~= nil
end

---Asks before something that cannot be undone. A yes comes back to this page's `confirmed`, with `about`.
function menus:ask(question, yes, about)
    self:open("question", { question = question, yes = yes, about = about })
end

---Shows a line in a corner for a while.
function menus:notify(text, seconds)
    self:drop_toast()
    self.toast = parts.toast(self.node, self.em, text)
    self:after(seconds, "drop_toast")
end

function menus:drop_toast()
    self:cancel("drop_toast")
    if self.toast then
        self.toast:destroy()
        self.toast = nil
    end
end

-- Events ------------------------------------------------------------------------------------------------------------

---Whether an event is from the page that shows now. Two players may press in one tick.
function menus:is_current(widget)
    return widget and widget.alive and self:top() ~= nil
end

function menus:button_pressed(button)
    if not self:is_current(button) then
        return
    elseif button.name == "back" then
        self:menu_back(button)
    else
        self:tell("pressed", button)
    end
end

function menus:value_changed(control)
    if self:is_current(control) then
        self:tell("changed", control)
    end
end

function menus:menu_back(widget)
    if self:is_current(widget) and not self:tell("back") then
        self:back()
    end
end

---Escape both pauses and goes back, so it leaves an open menu, or one of the game's own, to do that.
function menus:follow_pause_button()
    for player = 1, 4 do
        if itg.input.pressed(player, "menu_pause") then
            local page, also_back = self:top(), itg.input.down(player, "menu_back")
            if not page and not (also_back and itg.menus.game_has_menu()) then
                self:open("pause")
            elseif page and page.name == "pause" and not also_back then
                self:close()
            end
            return
        end
    end
end

function menus:update()
    if itg.screen_size() ~= self.size then
        self:fit()
        self:show()
    end
    self:follow_pause_button()
    self:tell("update")

    local news, slot = itg.menus.news()
    if NEWS[news] then
        self:notify(NEWS[news], news == "saved" and 1.5 or 6)
    end
    if news == "loaded" or news == "loaded_backup" then
        self:close()
    elseif news then
        self:tell("news", news, slot)
    end
end

return menus
