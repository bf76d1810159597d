local t = dofile("tests/runtime/script/support.lua")
local vec = itg.vec

-- Arithmetic takes vectors, tables and numbers, and keeps Lua's precision.
t.equal(vec(1, 2) + { 3, 4, 5 }, vec(4, 6, 5))
t.equal({ x = 3, y = 4 } - vec(1, 2, 3), vec(2, 2, -3))
t.equal(2 * vec(1, 2, 3) / 4, vec(0.5, 1, 1.5))
t.equal(vec(1, 2, 3) * { 2, 3 }, vec(2, 6, 3))
t.equal(-vec(1, 2, 3), vec(-1, -2, -3))
t.equal(vec(0.1).x, 0.1)
assert(vec(1, 1, 1) ~= itg.color(1, 1, 1) and vec(1, 2) ~= vec(1, 2, 3))
t.equal("at " .. vec(1, 2.5, -0.0), "at (1, 2.5, 0)")
t.equal(select("#", table.unpack(itg.color())), 4)

t.equal(vec(3, 4):length(), 5.0)
t.equal(vec(3, 4):normalized(), vec(0.6, 0.8))
t.equal(vec():normalized(), vec())
t.equal(vec(1, 0):cross({ 0, 1 }), vec(0, 0, 1))
t.equal(vec(1, 2, 3):dot({ 4, 5, 6 }), 32.0)
t.equal(vec(1, 2, 3):with({ y = 9 }), vec(1, 9, 3))
t.equal(vec(0, 0, 7):lerp({ 4, 8 }, 0.25), vec(1, 2, 7))
t.equal(vec():towards({ 0, 10 }, 3), vec(0, 3))
t.equal(vec():towards({ 0, 1 }, 3), vec(0, 1))
t.equal(vec(2, 0):rotated(90), vec(0, 2))
t.near(vec(-1, 1):angle(), 135)

-- Rotations.
t.near(itg.turn(90) * vec(1, 0), { 0, 1 })
t.near(itg.turn(90) * itg.turn(90, { 1, 0, 0 }) * { 0, 0, 1 }, { 1, 0, 0 })
t.near(itg.turn(30):inverse():angle(), -30)
t.near(itg.turn(170):lerp(itg.turn(-170), 0.25):angle(), 175)

-- Mistakes.
t.fails(function() vec().x = 1 end, "vectors_test.lua:", "immutable", "with{x = n}")
t.fails(function() return vec().lenght end, "did you mean 'length'")
t.fails(function() return vec() + 1 end, "expected a vector")
t.fails(function() return vec() + { 1, 2, 3, 4 } end, "expected a vector")
t.fails(function() return vec():with({ w = 1 }) end, "no option 'w'")
t.fails(function() return itg.quat() + itg.quat() end, "rotation * vector")
