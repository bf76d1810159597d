-- Shapes to paint with. Each knows its bounds, and how far any point lies outside it. Pixels, with y down.
local noise = require("art.source.noise")

local shape = {}

---@class Shape
---@field left number
---@field top number
---@field right number
---@field bottom number
---@field distance fun(x: number, y: number): number negative inside

local function length(x, y)
    return math.sqrt(x * x + y * y)
end

---@return Shape
local function bounded(left, top, right, bottom, distance)
    return { left = left, top = top, right = right, bottom = bottom, distance = distance }
end

function shape.ellipse(x, y, across, down)
    down = down or across
    return bounded(x - across, y - down, x + across, y + down, function(px, py)
        return (length((px - x) / across, (py - y) / down) - 1) * math.min(across, down)
    end)
end

function shape.box(left, top, right, bottom, rounding)
    local radius = rounding or 0
    return bounded(left, top, right, bottom, function(px, py)
        local x, y = math.max(left - px, px - right) + radius, math.max(top - py, py - bottom) + radius
        return length(math.max(x, 0), math.max(y, 0)) + math.min(math.max(x, y), 0) - radius
    end)
end

---A doorway whose round head has its crown at `top`.
function shape.arch(x, top, radius, bottom)
    return bounded(x - radius, top, x + radius, bottom, function(px, py)
        return math.max(length(px - x, math.min(py - top - radius, 0)) - radius, py - bottom)
    end)
end

---The same with a pointed head.
function shape.lancet(x, top, radius, bottom)
    local spring = top + radius * math.sqrt(3)
    return bounded(x - radius, top, x + radius, bottom, function(px, py)
        return math.max(length(math.abs(px - x) + radius, math.min(py - spring, 0)) - 2 * radius, py - bottom)
    end)
end

-- How far a point is from a segment, and how far along it from 0 to 1.
local function from_segment(px, py, x1, y1, x2, y2)
    local dx, dy = x2 - x1, y2 - y1
    local along = math.max(0, math.min(1, ((px - x1) * dx + (py - y1) * dy) / (dx * dx + dy * dy + 1e-9)))
    return length(px - x1 - dx * along, py - y1 - dy * along), along
end

local function around(points, margin, distance)
    local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
    for i = 1, #points, 2 do
        left, right = math.min(left, points[i]), math.max(right, points[i])
        top, bottom = math.min(top, points[i + 1]), math.max(bottom, points[i + 1])
    end
    return bounded(left - margin, top - margin, right + margin, bottom + margin, distance)
end

---@param points number[] x, y, x, y...
function shape.polygon(points)
    return around(points, 0, function(px, py)
        local nearest, inside = math.huge, false
        local x1, y1 = points[#points - 1], points[#points]
        for i = 1, #points, 2 do
            local x2, y2 = points[i], points[i + 1]
            nearest = math.min(nearest, (from_segment(px, py, x1, y1, x2, y2)))
            if (y1 > py) ~= (y2 > py) and px < x1 + (py - y1) / (y2 - y1) * (x2 - x1) then
                inside = not inside
            end
            x1, y1 = x2, y2
        end
        return inside and -nearest or nearest
    end)
end

-- Replaces each corner with two gentler ones. An open path keeps its ends.
local function cut_corners(points, closed)
    local cut = closed and {} or { points[1], points[2] }
    for i = 1, closed and #points or #points - 2, 2 do
        local following = (i + 1) % #points + 1
        for _, share in ipairs({ 0.25, 0.75 }) do
            cut[#cut + 1] = points[i] + (points[following] - points[i]) * share
            cut[#cut + 1] = points[i + 1] + (points[following + 1] - points[i + 1]) * share
        end
    end
    return closed and cut or table.move(points, #points - 1, #points, #cut + 1, cut)
end

---A polygon with its corners rounded away. Give a point twice to keep its corner.
function shape.blob(points)
    return shape.polygon(cut_corners(cut_corners(points, true), true))
end

---A brush stroke that curves by the points and tapers from one radius to another.
function shape.stroke(points, first, last)
    local path = #points > 4 and cut_corners(cut_corners(points)) or points
    local taper, steps = (last or first) - first, #path // 2 - 1
    return around(path, math.max(first, last or 0), function(px, py)
        local nearest = math.huge
        for i = 1, #path - 2, 2 do
            local distance, along = from_segment(px, py, path[i], path[i + 1], path[i + 2], path[i + 3])
            nearest = math.min(nearest, distance - first - taper * (i // 2 + along) / steps)
        end
        return nearest
    end)
end

---Everything from `left` to `right` that lies below a skyline, down to `bottom`.
---@param height fun(x: number): number
function shape.land(left, right, bottom, height)
    local heights, top = {}, bottom
    for x = left - 4, right + 4 do
        heights[x] = height(x + 0.5)
        top = math.min(top, heights[x])
    end
    return bounded(left, top, right, bottom, function(px, py)
        local x = math.floor(px)
        return math.max((heights[x] - py) / length(1, heights[x + 1] - heights[x]), left - px, px - right)
    end)
end

---Wears an edge by up to `depth`, in bites of about `size`.
function shape.worn(whole, depth, size)
    return bounded(whole.left - depth, whole.top - depth, whole.right + depth, whole.bottom + depth, function(x, y)
        local distance = whole.distance(x, y)
        return math.abs(distance) > depth + 1 and distance or distance + depth * noise.layered(x / size, y / size, 3)
    end)
end

return shape
