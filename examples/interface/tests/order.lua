-- The script hears its controls, and the words follow the language.
local function tap(action, value)
    itg.input.set(1, action, value)
    itg.step(1)
    itg.input.set(1, action, 0)
    itg.step(1)
end

itg.step(2)
tap("menu_y", -1)
tap("menu_x", 1)
tap("menu_y", -1)
tap("menu_x", 1)

local basket = itg.find("form").behaviour.basket.label
itg.expect_equal(itg.translate_plural(basket.text, basket.plural, basket.values), "2 Äpfel")
