-- A hexagonal map is read, painted and lit by its hexagons.
local map = itg.spawn({
  tilemap = {
    layout = "hexagonal",
    solid = true,
    tilesets = { "none.tileset.json" },
    tiles = { rows = { { 4, 1, "0dt" } } },
  },
})

-- Cell (4, 1) spans x from 4.5 to 5.5, and y from 0.75 to 1.75.
local tile, options = map.tilemap:get(5.4, 1.2)
assert(tile == 0 and options.turn_120 and options.flip_diagonal)
assert(map.tilemap:get(4.4, 1.2) == nil and map.tilemap:get(4.55, 0.8) == nil)

local lamp = itg.spawn({ light = { radius = 16, ambient = 0 } })
local function is_shaded(y)
  lamp.position = { 0, y }
  return itg.brightness({ 8, y }) < 0.01
end
assert(is_shaded(0.85) and is_shaded(1.65))
assert(not is_shaded(0.65) and not is_shaded(1.85))

map.tilemap:set(5, 2, 0, { turn_120 = true })
assert(is_shaded(1.85) and select(2, map.tilemap:get(5, 2)).turn_120)
