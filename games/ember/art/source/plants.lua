-- Things that grow, for every distance.
local shape = require("art.source.shape")

local plants = {}

---A fir whose boughs droop in ragged tiers.
function plants.fir(picture, dice, x, foot, height, paint)
    picture:fill(shape.stroke({ x, foot, x, foot - height }, height / 45, 0.3), paint)
    local y = foot - height * 0.94
    while y < foot - height * 0.08 do
        local reach = (y - foot + height) * 0.21 + 1
        for side = -1, 1, 2 do
            local tip_x, tip_y = x + side * reach * dice(0.7, 1.15), y + reach * dice(0.35, 0.6)
            picture:fill(shape.stroke({ x, y - reach * 0.1, tip_x, tip_y }, 0.8 + reach * 0.17, 0.2), paint)
        end
        y = y + 2.5 + reach * 0.2
    end
end

---A cloud of small leaves.
function plants.foliage(picture, dice, x, y, radius, leaf, paint)
    picture:fill(shape.ellipse(x, y, radius * 0.75, radius * 0.36), paint)
    for _ = 1, math.floor(radius * radius / (leaf * leaf) * 1.9) do
        local angle, reach = dice(0, 2 * math.pi), radius * math.sqrt(dice(0.3, 1))
        local stem_x, stem_y = x + math.cos(angle) * reach, y + math.sin(angle) * reach * 0.5
        local tip_x, tip_y = stem_x + leaf * (math.cos(angle) + dice(-0.7, 0.7)), stem_y + leaf * dice(-0.4, 1)
        picture:fill(shape.stroke({ stem_x, stem_y, tip_x, tip_y }, leaf * 0.36, 0.3), paint)
    end
end

---A creeper that hangs from (x, y).
function plants.vine(picture, dice, x, y, length, leaf, paint)
    local phase = dice(0, 6)
    for down = 0, length, leaf * 0.8 do
        local size = leaf * (1 - 0.5 * down / length)
        local stem = x + math.sin(phase + down / (leaf * 4)) * leaf * 0.45
        local side = down // (leaf * 0.79) % 2 * 2 - 1
        picture:fill(shape.stroke({ stem, y + down - leaf, stem, y + down }, leaf * 0.11), paint)
        picture:fill(shape.stroke({ stem + side * size * 0.3, y + down, stem + side * size * dice(0.6, 1),
            y + down + size * 0.7 }, size * 0.3, 0.2), paint)
    end
end

function plants.blade(picture, x, y, height, lean, paint)
    local curve = { x, y, x + lean * 0.15, y - height * 0.6, x + lean, y - height }
    picture:fill(shape.stroke(curve, 1 + height / 30, 0.1), paint)
end

---One frond of a fern, which sets out at `angle` from upright and bows under its own weight.
function plants.frond(picture, x, y, length, angle, paint)
    local leaflets = 14
    for i = 1, leaflets do
        local share = i / leaflets
        local heading = angle * (0.55 + 1.3 * share * share)
        local dx, dy = math.sin(heading), -math.cos(heading)
        local next_x, next_y = x + dx * length / leaflets, y + dy * length / leaflets
        picture:fill(shape.stroke({ x, y, next_x, next_y }, length / 110), paint)
        x, y = next_x, next_y

        local reach = length * 0.16 * math.sin(math.pi * (0.1 + 0.85 * share))
        for side = -1, 1, 2 do
            local tip_x, tip_y = x + (dx * 0.5 - dy * side) * reach, y + (dy * 0.5 + dx * side) * reach
            picture:fill(shape.stroke({ x, y, tip_x, tip_y }, length / 42, 0.1), paint)
        end
    end
end

return plants
