-- Paints for what the town is built of. They are as by daylight, since the engine lights them.
local color = require("art.source.color")
local noise = require("art.source.noise")

local surfaces = {}

---Darker below 0, and paler above.
---@return Color
function surfaces.shaded(tone, amount)
    return color.mix(tone, amount < 0 and color.night or color.linen, math.min(1, math.abs(amount)))
end

local shaded = surfaces.shaded

---Courses of rough blocks. With a `period`, in blocks, they repeat along x.
function surfaces.blocks(tone, width, height, period)
    return function(x, y)
        local wander = noise.smooth(x / width * 4, y / 9, period and period * 4)
        local course, down = math.floor((y + wander) / height), (y + wander) % height
        local along = x / width + noise.at(course, 3)
        along = along + 0.3 * noise.smooth(along, course * 5, period)

        local block, across = math.floor(along), along % 1 * width + wander
        local inset = 6 - math.sqrt(math.max(6 - math.min(across, width - across), 0) ^ 2
            + math.max(6 - math.min(down, height - down), 0) ^ 2)
        local own = noise.at(period and block % period or block, course)
        local bevel = 0.2 * noise.ease(6, 2, down) - 0.22 * down / height
        local pitting = 0.09 * noise.layered(x / width * 5, y / 8, 2, period and period * 5)
        local face = shaded(color.mix(tone, color.lichen, own * 7 % 1 * 0.22), own * 0.36 - 0.2 + bevel + pitting)
        return color.mix(shaded(tone, -0.68), face, noise.ease(0.2, 2.2, inset))
    end
end

---Streaked by rain, and fallen away here and there from the bricks behind.
function surfaces.plaster(tone)
    local bricks = surfaces.blocks(color.hex(0x95645c), 24, 12)
    return function(x, y)
        local decay = noise.layered(x / 70, y / 52, 4)
        if decay > 0.3 then
            return shaded(bricks(x, y), -0.55 * noise.ease(0.36, 0.3, decay))
        end
        return shaded(tone, -0.14 + 0.13 * noise.layered(x / 9, y / 90, 2) + 0.2 * noise.layered(x / 60, y / 60 + 9, 3))
    end
end

---Rows of round-ended slates, each with a wet lip.
function surfaces.slates(tone)
    local width, height = 22, 17
    return function(x, y)
        y = y + 3 * noise.smooth(x / 110, y / 200)
        for row = math.floor(y / height) - 1, math.floor(y / height) do
            local along = x / width + row % 2 / 2
            local own, off_centre = noise.at(math.floor(along), row), math.abs(along % 1 - 0.5) * 2
            local length, down = height * (1.45 - 0.45 * off_centre ^ 3), y - row * height
            if down <= length then
                local lip = noise.ease(length - 3.5, length - 1, down) * (0.1 + 0.3 * own)
                local shadow = 0.62 * noise.ease(height * 1.05, height * 0.2, down)
                    + 0.4 * noise.ease(0.85, 1, off_centre)
                local moss = noise.ease(0.15, 0.55, noise.layered(x / 60, y / 40, 3))
                return shaded(color.mix(tone, color.lichen, moss * 0.6), own * 0.2 - 0.1 + lip - shadow)
            end
        end
        return tone
    end
end

-- The distances to the nearest and the next of points that are scattered one to a square, and the nearest one's luck.
local function cells(x, y, period)
    local nearest, following, luck = 9, 9, 0
    for row = math.floor(y) - 1, math.floor(y) + 1 do
        for column = math.floor(x) - 1, math.floor(x) + 1 do
            local across, down = noise.at(column % period, row % period), noise.at(row % period + 50, column % period)
            local distance = math.sqrt((column + across - x) ^ 2 + (row + down - y) ^ 2)
            if distance < nearest then
                nearest, following, luck = distance, nearest, across * 17 % 1
            elseif distance < following then
                following = distance
            end
        end
    end
    return nearest, following, luck
end

---The height of a face of split rock, from 0 in its cracks to about 1. It repeats every `size` pixels both ways.
function surfaces.crags(size)
    return function(x, y)
        local u, v = x / size, y / size
        local chip, next_chip, chip_luck = cells(u * 17, v * 17, 17)
        local grit = cells(u * 47, v * 47, 47)
        local nearest, following, luck = cells(u * 6 + 0.16 * chip, v * 6 + 0.12 * next_chip, 6)
        local boulder = math.min((following - nearest) * 3.2, 0.45 + 0.3 * luck) - 0.22 * nearest
        return 0.22 + boulder + math.min(next_chip - chip, 0.4) * 0.4 * chip_luck - 0.05 * grit
    end
end

return surfaces
