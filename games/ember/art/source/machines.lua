-- Things that are pushed, hung and hoisted. 64 pixels a metre.
local Picture = require("art.source.picture")
local color = require("art.source.color")
local shape = require("art.source.shape")
local timber = require("art.source.timber")

local machines = {}

local function sunlit(picture)
    picture:rim(1, -2, color.faded(color.sunlight, 0.7))
    return picture
end

function machines.crate()
    local picture = Picture.new(84, 84)
    for x = 6, 66, 15 do
        timber.board(picture, x, 4, x + 13, 80, 0.3 + x % 4 * 0.08)
    end
    timber.brace(picture, { 12, 72, 72, 12 }, 5.5, 0.8)
    for _, edge in ipairs({ 3, 70 }) do
        timber.board(picture, edge, 3, edge + 11, 81, 0.85)
    end
    for _, edge in ipairs({ 3, 70 }) do
        timber.board(picture, 3, edge, 81, edge + 11, 1)
    end

    for _, x in ipairs({ 10, 74 }) do
        for _, y in ipairs({ 10, 74 }) do
            picture:fill(shape.box(x - 8, y - 8, x + 8, y + 8, 2), color.iron)
            timber.rivet(picture, x, y)
        end
    end
    return sunlit(picture)
end

function machines.plank()
    local picture = Picture.new(42, 20)
    timber.board(picture, 3, 4, 39, 15, 0.95)
    for _, x in ipairs({ 8, 34 }) do
        picture:fill(shape.stroke({ x, 4, x, 16 }, 1.6), color.hemp)
    end
    return sunlit(picture)
end

---A length that is stretched between two points.
function machines.rope()
    local picture = Picture.new(40, 8, true)
    picture:fill(shape.box(-2, 1.5, 42, 6.5), color.bark)
    for x = 0, 35, 5 do
        picture:fill(shape.stroke({ x, 5, x + 4, 3 }, 1.5), color.hemp)
    end
    return picture
end

function machines.post()
    local picture = Picture.new(32, 112)
    timber.board(picture, 8, 6, 24, 114, 0.6)
    for y = 18, 30, 4 do
        picture:fill(shape.stroke({ 8, y + 1, 24, y - 1 }, 1.8), color.hemp)
    end
    return sunlit(picture)
end

function machines.plate()
    local picture = Picture.new(112, 24)
    picture:fill(shape.box(3, 3, 109, 28, 5), color.downwards(3, color.brass, 22, color.bark))
    for x = 20, 92, 18 do
        picture:fill(shape.polygon({ x - 5, 12, x, 7, x + 5, 12, x, 17 }), color.flame)
    end
    return sunlit(picture)
end

function machines.portcullis()
    local picture = Picture.new(64, 200)
    for x = 11, 53, 21 do
        picture:fill(shape.polygon({ x - 4, 0, x + 4, 0, x + 4, 180, x, 199, x - 4, 180 }), color.iron)
    end
    for y = 20, 170, 36 do
        picture:fill(shape.box(2, y - 4, 62, y + 4, 2), color.mix(color.iron, color.night, 0.25))
        for x = 11, 53, 21 do
            timber.rivet(picture, x, y)
        end
    end
    picture:rim(-2, -1, color.faded(color.sunlight, 0.6))
    return picture
end

---The deck is 24 pixels from the bottom, and the ring that it hangs by is at the top.
function machines.lift()
    local picture = Picture.new(176, 192)
    for side = -1, 1, 2 do
        local hoop = { 88 + side * 76, 170, 88 + side * 80, 60, 88 + side * 40, 34, 88, 16 }
        picture:fill(shape.stroke(hoop, 3, 2.5), color.iron)
        picture:fill(shape.stroke({ 88 + side * 76, 120, 88 + side * 58, 134, 88 + side * 56, 170 }, 2), color.iron)
    end
    picture:fill(shape.ellipse(88, 10, 9), color.brass)
    picture:erase(shape.ellipse(88, 10, 4.5))

    timber.board(picture, 22, 180, 154, 189, 0.3)
    timber.board(picture, 4, 168, 172, 181, 0.95)
    for x = 12, 164, 38 do
        timber.rivet(picture, x, 175)
    end
    return sunlit(picture)
end

function machines.wheel()
    local picture = Picture.new(112, 112)
    picture:fill(shape.ellipse(56, 56, 53), color.iron)
    picture:fill(shape.ellipse(56, 56, 49), timber.grain(0.7, 1))
    picture:erase(shape.ellipse(56, 56, 40))
    for spoke = 1, 8 do
        local dx, dy = math.cos(spoke * math.pi / 4), math.sin(spoke * math.pi / 4)
        timber.brace(picture, { 56, 56, 56 + 42 * dx, 56 + 42 * dy }, 3, 0.5)
        timber.rivet(picture, 56 + 45 * dx, 56 + 45 * dy)
    end
    picture:fill(shape.ellipse(56, 56, 11), color.iron)
    picture:fill(shape.ellipse(56, 56, 5), color.brass)
    return picture
end

---The frame that a lift's wheel turns in. The axle is 40 pixels from the top and 48 from the left.
function machines.gallows()
    local picture = Picture.new(224, 272)
    timber.brace(picture, { 100, 44, 186, 140 }, 6, 0.25)
    timber.board(picture, 178, 12, 200, 276, 0.35)
    timber.board(picture, 24, 30, 218, 50, 0.5)
    timber.rivet(picture, 189, 40)
    timber.rivet(picture, 187, 140)
    return sunlit(picture)
end

return machines
