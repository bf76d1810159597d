---Puts into its state what C libraries and 32-bit machines are known to disagree on, so that the hash shows it.
---@class Arithmetic: itg.Behaviour
local arithmetic = {}

function arithmetic:update()
    local x, n = math.random() * 200 - 100, math.random(1 << 40)
    local size, zero = math.abs(x), x - x
    self.numbers = { size ^ 0.37, 1.0001 ^ x, x % 0.3, x // 0.7, math.fmod(x, 1.3), math.sqrt(size), math.exp(x / 9) }
    self.logarithms = { math.log(size), math.log(size, 2), math.log(size, 10), math.log(size, 7) }
    self.angles = { math.sin(x), math.cos(x), math.tan(x), math.atan(x, 3), math.asin(x / 100), math.acos(x / 100) }
    self.wholes = { n * n, n // 7, n % 1000003, n << 13, math.floor(x * 1e12), tonumber(n .. ".5e-3") }
    self.texts = { tostring(x), x .. "", ("%5.2f %g %e %d %x"):format(x, x, x, n, n), ("%a %q"):format(x, x) }
    self.undefined = { tostring(zero / zero), tostring(-(zero / zero)), ("%f"):format(zero / zero), tostring(1 / zero) }

    local bag, order = { [n] = 1, [x] = 2, ["k" .. n] = 3, [true] = 4, apple = 5, [self.node] = 6 }, {}
    for _, value in pairs(bag) do
        order[#order + 1] = value
    end
    self.order = order
end

return arithmetic
