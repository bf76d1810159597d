-- The wind: steady or gusting, still indoors, and the same after a rewind.
local function samples(point, count)
  local speeds = {}
  for i = 1, count do
    speeds[i] = itg.wind(point).x
    itg.step(10)
  end
  return speeds
end

assert(itg.wind({ 0, 0 }).x > 0, "with no wind component there is a breeze")

local wind = itg.spawn({ wind = { velocity = { -4, 0, 3 }, gusts = 0 } }).wind
for _, speed in ipairs(samples({ 7, 2 }, 5)) do
  assert(speed == -4)
end
assert(itg.wind({ 100, 5 }).z == 3)

wind.velocity, wind.gusts = { 4, 0, 0 }, 0.5
local first = samples({ 7, 2 }, 120)
local least, most = math.min(table.unpack(first)), math.max(table.unpack(first))
assert(least >= 2 and most <= 6 and most - least > 1.5, "gusts stray by up to their share")
for i = 2, #first do
  assert(math.abs(first[i] - first[i - 1]) < 0.6, "a gust rises smoothly")
end
assert(itg.wind({ 0, 0 }).x ~= itg.wind({ 6, 0 }).x, "it differs from place to place")

itg.rewind(600)
for i, speed in ipairs(samples({ 7, 2 }, 60)) do
  assert(speed == first[60 + i])
end
