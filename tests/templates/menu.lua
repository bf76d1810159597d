-- The keys that work a game's own menu leave its hero alone, the press that shuts it too.
local hero = assert(itg.find("player"))
itg.step(30)
local home = hero.world_position

local menu = itg.spawn({ script = { file = "scripts/menu.lua" }, column = {} })
itg.spawn({ parent = menu, button = { text = "Leave" } })
itg.step(2)
itg.input.set(1, "move_x", 1)
itg.step(20)
itg.input.set(1, "move_x", 0)
itg.input.set(1, "jump", 1)
itg.input.set(1, "menu_accept", 1)
itg.step(5)
itg.input.set(1, "menu_accept", 0)
itg.step(10)
assert(not menu.alive, "the menu has shut")
assert(hero.world_position:distance(home) < 0.001, "the hero has moved")

itg.input.set(1, "move_y", 1)
itg.input.set(1, "move_x", 1)
itg.step(20)
assert(hero.world_position.x > home.x + 0.5, "it is the player's again")
