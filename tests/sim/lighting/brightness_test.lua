-- Brightness and the eye come from the World, with nothing drawn.
local function near(value, expected, tolerance)
  assert(math.abs(value - expected) <= (tolerance or 1e-4), value .. " is not " .. expected)
end

local square = { { -1, -1 }, { 1, -1 }, { 1, 1 }, { -1, 1 } }
near(itg.brightness({ 3, 4 }), 1)

-- Across layers, a 2 m square half way to the wall shades 4 m of it.
local lamp = itg.spawn({ position = { 0, 0, 4 }, light = { radius = 16, ambient = 0.2 } })
local caster = itg.spawn({ brush = { points = square } })
near(itg.brightness({ 0, 0, -4 }), 0.25 * 0.2)
assert(itg.brightness({ 1.99, 0, -4 }) < 0.05 and itg.brightness({ 2.01, 0, -4 }) > 0.23)
near(itg.brightness({ 0, 0, -12 }), 0)

-- With no tick between, and in the plane.
caster.position = { 4, 0, 4 }
near(itg.brightness({ 0, 0, -4 }), 0.25)
near(itg.brightness({ 8, 0, 4 }), 0.25 * 0.2)
caster.brush.casts_shadow = false
near(itg.brightness({ 8, 0, 4 }), 0.25)

-- A sprite or a collider blocks light only when it says so.
for _, shape in ipairs({ "sprite", "box_collider", "sphere_collider" }) do
  local plain = itg.spawn({ position = { 4, 0, 4 }, [shape] = {} })
  near(itg.brightness({ 8, 0, 4 }), 0.25)
  local casting = itg.spawn({ position = { 4, 0, 4 }, [shape] = {}, shadow_caster = {} })
  near(itg.brightness({ 8, 0, 4 }), 0.25 * 0.2)
  plain:destroy()
  casting:destroy()
end

lamp.light.color = { 1, 0, 0 }
near(itg.light_at({ 8, 0, 4 }).x, 0.25)
near(itg.light_at({ 8, 0, 4 }).y, 0)
lamp:destroy()

-- A room has its own environment, and lends it to the rooms inside.
local level = itg.spawn({ environment = { ambient = { 1, 1, 1 }, auto_exposure = true } })
local sun = itg.spawn({ light = { kind = "directional" } })
local house = itg.spawn({
  position = { 50, 0 },
  room = { size = { 10, 10, 0 } },
  environment = { ambient = { 0, 0, 0 }, sunlight = 0.1 },
})
itg.spawn({ parent = house, room = { size = { 2, 2, 0 } } })
near(itg.brightness({ 20, 0 }), 2)
near(itg.brightness({ 54, 0 }), 0.1)
near(itg.brightness({ 50, 0 }), 0.1)
sun:destroy()

-- The eye meters the shade of a volume, adapts at two rates, and rewinds.
itg.spawn({ position = { -50, 0 }, light_volume = { size = { 10, 10, 0 }, shade = 0.95 } })
local camera = itg.spawn({ camera = {} })
itg.step(1)
local outdoors, indoors = math.sqrt(0.5), math.sqrt(10)
near(itg.exposure(), outdoors)

local function share_left(from, to) return math.log(itg.exposure() / to) / math.log(from / to) end

camera.position = { -50, 0 }
itg.step(60)
near(share_left(outdoors, indoors), math.exp(-1), 0.01)
local exposure, hash = itg.exposure(), itg.hash()
itg.step(600)
near(itg.exposure(), indoors, 0.01)

camera.position = { 0, 0 }
itg.step(60)
near(share_left(indoors, outdoors), math.exp(-3), 0.01)

itg.rewind(660)
assert(itg.exposure() == exposure and itg.hash() == hash)

level.environment.auto_exposure = false
near(itg.exposure(), 1, 0)
