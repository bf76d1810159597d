-- The ready screens that live in the game's World: dialogue and the map.
local function tap(action)
    itg.input.set(1, action, 1)
    itg.step(2)
    itg.input.set(1, action, 0)
    itg.step(2)
end

itg.spawn{ script = { file = "engine/screens/dialogue.lua", props = { speed = 30 } } }
local chart = itg.spawn{ script = { file = "engine/screens/map.lua", props = { action = "look_x" } } }
itg.step()

-- A line is typed out; a press finishes it, and the next goes on.
local dialogue = itg.service("dialogue")
dialogue:say({
    "Thirty letters, a second long.",
    { speaker = "Keeper", text = "Would you like to see the map?", choices = { "No", "Yes" } },
}, chart, "open")
itg.step(30)
assert(math.abs(itg.find("line").label.reveal - 0.5) < 0.05)
tap("menu_accept")
assert(itg.find("line").label.reveal == 1)
tap("menu_accept")
assert(itg.find("speaker").label.text == "Keeper" and not itg.find("answers/1"))

-- Choices come once the line is whole, and the listener hears when it is over.
itg.step(70)
tap("look_x")
assert(not chart.behaviour:is_open(), "the map must not open over a dialogue")
itg.input.set(1, "menu_y", -1)
itg.step(2)
itg.input.set(1, "menu_y", 0)
assert(itg.find("answers/2").button.focused)
local talk = dialogue.talks[1]
tap("menu_accept")
assert(talk.choice == 2 and not dialogue:is_open() and chart.behaviour:is_open())

-- The map fills its frame, zooms, and shuts by its own action or by going back.
local map = itg.find("chart").map
local scale = map.scale
assert(map.size.x > 1000 and map.size.y > 400)
itg.find("in").button.focused = true
tap("menu_accept")
assert(math.abs(map.scale - 2 * scale) < 1e-3)
tap("menu_back")
assert(not chart.behaviour:is_open())
tap("look_x")
assert(chart.behaviour:is_open())
tap("look_x")
assert(not itg.active_menu())

assert(not pcall(dialogue.say, dialogue, { { speaker = "Nobody" } }))
assert(select(2, pcall(itg.menus.hold, "pause")):find("only the script of the player's menus"))
