---One of each widget. Their events come to this script, as it is the nearest above them.
---@class Form: itg.Behaviour
---@field basket itg.Node
local form = {}

function form:start()
    local panel = itg.spawn{ parent = self.node, column = {
        size = { 560, 0 }, margin = 20, padding = 28, gap = 10, radius = 14, color = { 0.03, 0.04, 0.07, 0.75 },
    } }
    itg.spawn{ parent = panel, label = { text = "Market day", text_size = 40, align = "center" } }
    itg.spawn{ parent = panel, text_field = { text = "Name", hint = "Who is shopping?" } }
    itg.spawn{ parent = panel, name = "language", choice = { text = "Language", options = { "English", "Deutsch" } } }
    itg.spawn{ parent = panel, name = "apples", slider = { text = "Apples", value = 1, max = 12, step = 1 } }
    itg.spawn{ parent = panel, toggle = { text = "Wrap them up", value = true } }

    local stalls = itg.spawn{ parent = panel, list = { size = { 0, 140 } } }
    for number = 1, 8 do
        itg.spawn{ parent = stalls, button = { text = "Stall {number}", values = { number = number } } }
    end

    local foot = itg.spawn{ parent = panel, row = {} }
    self.basket = itg.spawn{ parent = foot, label = {
        text = "{count} apple", plural = "{count} apples", values = { count = 1 }, fill = { 1, 0 },
    } }
    itg.spawn{ parent = foot, name = "leave", button = { text = "Leave" } }
end

---@param control itg.Node
function form:value_changed(control)
    if control.name == "apples" then
        self.basket.label.values = { count = control.slider.value }
    elseif control.name == "language" then
        itg.set_language(control.choice.value == 2 and "de" or "")
    end
end

---@param button itg.Node
function form:button_pressed(button)
    if button.name == "leave" then
        itg.quit()
    end
end

return form
