-- Every control, by a pad's actions and by the pointer.
local function tap(action, value, player)
    itg.input.set(player or 1, action, value or 1)
    itg.step(1)
    itg.input.set(player or 1, action, 0)
    itg.step(1)
end

local function point_at(node, across)
    local rect = node:get("widget"):rect()
    itg.input.set_pointer(1, { rect.x + rect.width * (across or 0.5), rect.y + rect.height / 2 })
    itg.step(1)
end

local function focused(node) return node:get("button").focused end

local menu = itg.spawn{ column = { size = { 600, 0 } } }
local function add(description)
    description.parent = description.parent or menu
    return itg.spawn(description)
end
add{ label = { text = "Title" } }
local toggle = add{ toggle = { text = "Toggle" } }
add{ button = { text = "Greyed", disabled = true } }
local slider = add{ slider = { text = "Slider", min = 2, max = 12, step = 2, value = 4 } }
local choice = add{ choice = { text = "Choice", options = { "a", "b", "c" } } }
local field = add{ text_field = { text = "Field" } }
local list, rows = add{ list = { size = { 0, 150 } } }, {}
for i = 1, 12 do rows[i] = add{ parent = list, button = { text = "Row" } } end
local pair = add{ row = {} }
local left = add{ parent = pair, button = { text = "Left", fill = { 1, 0 } } }
local right = add{ parent = pair, button = { text = "Right", fill = { 1, 0 } } }
assert(left.button.align == "center" and toggle.toggle.align == "left")
itg.step(2)
assert(itg.active_menu() == menu and focused(toggle))

-- By pad.
tap("menu_accept")
assert(toggle.toggle.value)
tap("menu_y", -1)
assert(focused(slider) and not focused(toggle), "a disabled button is passed over")
tap("menu_x")
assert(slider.slider.value == 6)
itg.input.set(1, "menu_x", 1)
itg.step(15)
assert(slider.slider.value == 8, "a held direction waits before it repeats")
itg.step(60)
assert(slider.slider.value == 12)
itg.input.set(1, "menu_x", 0)
tap("menu_y", -1)
tap("menu_x", -1)
assert(choice.choice.value == 3)

tap("menu_y", -1)
tap("menu_accept")
tap("menu_x", 1)
tap("menu_accept")
tap("menu_y", 1)
tap("menu_accept")
assert(field.text_field.value == "Z" and field.text_field.editing, field.text_field.value)
tap("menu_back")
assert(not field.text_field.editing)

for i = 1, 12 do
    tap("menu_y", -1)
    assert(focused(rows[i]), i)
end
itg.step(30)
local view, last = list.list:rect(), rows[12].button:rect()
assert(math.abs(view.y + view.height - last.y - last.height) < 0.01, "the list has followed the focus to its end")
tap("menu_y", -1)
tap("menu_x", 1)
assert(focused(right) and not focused(left))
tap("menu_y", -1)
assert(focused(toggle), "down from the last is the first")

-- By pointer.
point_at(slider, 0.99)
assert(focused(slider))
itg.input.set(1, "menu_click", 1)
itg.step(1)
point_at(toggle, 0)
assert(slider.slider.value == 2 and focused(slider), "a drag keeps hold of its slider")
itg.input.set(1, "menu_click", 0)
itg.step(1)
assert(toggle.toggle.value, "letting go over another control does not work it")
tap("menu_click")
assert(not toggle.toggle.value)
point_at(choice, 0.63)
tap("menu_click")
assert(choice.choice.value == 2)

point_at(list)
local scroll = list.list.scroll
tap("menu_scroll", 1)
assert(math.abs(list.list.scroll - (scroll - 60)) < 0.01)
itg.input.set(1, "menu_click", 1)
itg.step(1)
itg.input.set_pointer(1, { 640, view.y + view.height / 2 + 40 })
itg.step(1)
itg.input.set(1, "menu_click", 0)
itg.step(5)
assert(math.abs(list.list.scroll - (scroll - 100)) < 0.01, "a finger drags the list")

-- A later menu takes over, for its own player alone, and the first keeps its place.
toggle.toggle.focused = true
local second = itg.spawn{ toggle = { player = 2 } }
itg.step(1)
assert(itg.active_menu(1) == menu and itg.active_menu(2) == second)
tap("menu_accept", 1, 2)
assert(second.toggle.value and not toggle.toggle.value)
second:destroy()

local hash = itg.hash()
tap("menu_y", -1)
tap("menu_x", 1)
local after = itg.hash()
itg.rewind(4)
assert(itg.hash() == hash)
itg.step(4)
assert(itg.hash() == after and after ~= hash)

assert(itg.translate_plural("{count} {what}", "{count} {what}s {x}", { count = 2.5, what = "ox" }) == "2.5 oxs {x}")
