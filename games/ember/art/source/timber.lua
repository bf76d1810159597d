-- Wood and iron, which machines and houses are both made of.
local color = require("art.source.color")
local noise = require("art.source.noise")
local shape = require("art.source.shape")

local timber = {}

---A paint of wood whose grain runs along x, or along y if it is `upright`.
---@param light number from 0, in shadow, to 1
function timber.grain(light, seed, upright)
    local tone = color.mix(color.bark, color.wood, light)
    return function(x, y)
        local along, across = upright and y or x, upright and x or y
        return color.mix(tone, color.night, 0.14 + 0.2 * noise.layered(along / 40 + seed * 9, across / 2.5 + seed, 2))
    end
end

---A board with a dark edge. Its grain runs the long way.
function timber.board(picture, left, top, right, bottom, light)
    picture:fill(shape.box(left - 1, top - 1, right + 1, bottom + 1, 2), color.faded(color.night, 0.75))
    picture:fill(shape.box(left, top, right, bottom, 1.5), timber.grain(light, left + top, bottom - top > right - left))
end

---A beam at any slant.
function timber.brace(picture, points, radius, light)
    picture:fill(shape.stroke(points, radius + 1), color.faded(color.night, 0.75))
    picture:fill(shape.stroke(points, radius), timber.grain(light, points[1]))
end

function timber.rivet(picture, x, y)
    picture:fill(shape.ellipse(x, y + 0.6, 2.2), color.night)
    picture:fill(shape.ellipse(x, y, 1.5), color.brass)
end

return timber
