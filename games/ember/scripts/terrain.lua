-- Dresses the outline of its node's brush: turf where one can stand, and stones elsewhere. It reads the outline as it
-- draws, so the dressing follows a corner that is dragged in the editor.

---@class Terrain: itg.Behaviour
---@field grassy boolean off, it is stones all round
local terrain = { props = { grassy = true } }

local PIXELS_A_METRE, STRIP_LENGTH = 64, 512
local TURF = { image = "art/turf.png", height = 72, z = 0.1 }
local CRUST = { image = "art/crust.png", height = 40, z = 0.05 }
local STEEPEST_TURF = 50 -- degrees

-- So that the outside is to the left of every edge, and the top runs from left to right.
local function clockwise(points)
    local area, reversed = 0, {}
    for i, point in ipairs(points) do
        local following = points[i % #points + 1]
        area = area + point.x * following.y - following.x * point.y
        reversed[#points + 1 - i] = point
    end
    return area < 0 and points or reversed
end

local function angle_of(from, to)
    return math.deg(math.atan(to.y - from.y, to.x - from.x))
end

-- Lays a repeating strip along an edge, from `pixel` of it on. Returns the pixel that it got to.
local function lay(canvas, strip, from, to, pixel)
    local length, done = from:distance(to) * PIXELS_A_METRE, 0
    while done < length - 0.5 do
        local piece = math.min(length - done, STRIP_LENGTH - pixel)
        local place = from:lerp(to, done / length)
        canvas:sprite(strip.image, { place.x, place.y, strip.z }, {
            source = { pixel, 0, math.ceil(piece), strip.height },
            size = { piece / PIXELS_A_METRE, strip.height / PIXELS_A_METRE },
            origin = { 0, 0.5 },
            angle = angle_of(from, to),
        })
        done, pixel = done + piece, (pixel + math.ceil(piece)) % STRIP_LENGTH
    end
    return pixel
end

function terrain:is_turfed(from, to)
    return self.grassy and math.abs(angle_of(from, to)) < STEEPEST_TURF
end

function terrain:draw(canvas)
    local points = clockwise(self.node.brush.points)
    local pixel = 0
    for i, point in ipairs(points) do
        local before, after = points[(i - 2) % #points + 1], points[i % #points + 1]
        local grassy = self:is_turfed(point, after)
        pixel = lay(canvas, grassy and TURF or CRUST, point, after, pixel)

        if grassy or self:is_turfed(before, point) then
            canvas:sprite("art/tuft.png", { point.x, point.y, 0.15 }, { size = { 0.75, 1.125 } })
        end
    end
end

return terrain
