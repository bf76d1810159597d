-- Colours, gradients, and the game's palette.
local color = {}

---@alias Color number[] red, green, blue and alpha, from 0 to 1

---@param rgb integer as 0xRRGGBB
---@param alpha? number
---@return Color
function color.hex(rgb, alpha)
    return { (rgb >> 16) / 255, (rgb >> 8 & 255) / 255, (rgb & 255) / 255, alpha or 1 }
end

---@return Color
function color.mix(a, b, t)
    return { a[1] + (b[1] - a[1]) * t, a[2] + (b[2] - a[2]) * t, a[3] + (b[3] - a[3]) * t, a[4] + (b[4] - a[4]) * t }
end

---@return Color
function color.faded(a, alpha)
    return { a[1], a[2], a[3], a[4] * alpha }
end

---The colour at `t` along a list of { position, colour } stops.
---@return Color
function color.along(stops, t)
    for i = 2, #stops do
        local from, to = stops[i - 1], stops[i]
        if t < to[1] or i == #stops then
            return color.mix(from[2], to[2], math.max(0, math.min(1, (t - from[1]) / (to[1] - from[1]))))
        end
    end
    return stops[1][2]
end

---A paint that runs from one colour at height `top` to another at `bottom`.
function color.downwards(top, from, bottom, to)
    local stops = { { top, from }, { bottom, to } }
    return function(_, y)
        return color.along(stops, y)
    end
end

-- Dusk. Each step away from the eye is paler and warmer; only fire and fungus are bright.
color.night = color.hex(0x0f0c20)
color.rock = color.hex(0x17132e)
color.stone = color.hex(0x3a3160)
color.moss = color.hex(0x1f3a4d)
color.leaf = color.hex(0x2f6a6e)
color.sunlight = color.hex(0xffb27a)
color.fire = color.hex(0xff7a2e)
color.flame = color.hex(0xffe9a8)
color.fungus = color.hex(0x6ff5e0)
color.crimson = color.hex(0xc42b45)
color.linen = color.hex(0xf7e6cf)
color.white = color.hex(0xffffff)
color.bark = color.hex(0x3a2440)
color.wood = color.hex(0xa8664f)
color.hemp = color.hex(0xc9a07e)
color.iron = color.hex(0x453a68)
color.brass = color.hex(0xd99a5b)

-- The town, by night.
color.granite = color.hex(0x83869c)
color.slate = color.hex(0x566a90)
color.lichen = color.hex(0x54806c)
color.ivy = color.hex(0x4f9a78)
color.moonlight = color.hex(0xcdeef4)
color.haze = color.hex(0x4d84a2)

-- The distances of the backdrop, farthest first: each one's own colour, and the mist that it stands in.
color.peaks = { body = color.hex(0xc06585), mist = color.hex(0xf2997f) }
color.citadel = { body = color.hex(0x7d4479), mist = color.hex(0xe88b80) }
color.aqueduct = { body = color.hex(0x5c366e), mist = color.hex(0xb8628a) }
color.woods = { body = color.hex(0x382759), mist = color.hex(0x6a4486) }
color.near = { body = color.hex(0x241b45), mist = color.hex(0x42306b) }

return color
