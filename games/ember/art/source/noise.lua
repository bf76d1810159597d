-- Randomness that comes out the same every time.
local noise = {}

---From 0 to 1, for a pair of whole numbers.
function noise.at(x, y)
    local bits = x * 0x9e3779b97f4a7c15 + y * 0xc2b2ae3d27d4eb4f + 0x165667b19e3779f9
    bits = (bits ~ bits >> 31) * 0xbf58476d1ce4e5b9
    return ((bits ~ bits >> 29) >> 20 & 0xffffff) / 0x1000000
end

---Returns a function that gives a new number between `low` and `high` at each call.
---@return fun(low: number, high: number): number
function noise.dice(seed)
    local throws = 0
    return function(low, high)
        throws = throws + 1
        return low + (high - low) * noise.at(throws, seed)
    end
end

---From 0 at `low` to 1 at `high`, easing in and out.
function noise.ease(low, high, value)
    local t = math.max(0, math.min(1, (value - low) / (high - low)))
    return t * t * (3 - 2 * t)
end

---From -1 to 1, changing about once a unit. With a `period`, it repeats along x.
function noise.smooth(x, y, period)
    local left, top = math.floor(x), math.floor(y)
    local across, down = x - left, y - top
    across, down = across * across * (3 - 2 * across), down * down * (3 - 2 * down)

    local right = left + 1
    if period then
        left, right = left % period, right % period
    end
    local upper = noise.at(left, top) * (1 - across) + noise.at(right, top) * across
    local lower = noise.at(left, top + 1) * (1 - across) + noise.at(right, top + 1) * across
    return 2 * (upper * (1 - down) + lower * down) - 1
end

---Smooth noise with ever finer detail on top.
function noise.layered(x, y, layers, period)
    local sum, scale = 0, 1
    for layer = 1, layers do
        sum = sum + noise.smooth(x * scale, y * scale + 31 * layer, period and period * scale) / scale
        scale = scale * 2
    end
    return sum * 0.6
end

return noise
