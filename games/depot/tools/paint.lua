-- Paints the game's textures, each of which tiles. From the engine's folder:
--
--     build/integral script games/depot/tools/paint.lua
local noise = dofile("games/ember/art/source/noise.lua")
local png = dofile("games/ember/art/source/png.lua")

local SIZE = 256
local ease = noise.ease

---From -1 to 1, with whole numbers of bumps across the texture and down it.
local function bumps(u, v, across, down)
    local x, y = u * across, v * down
    local left, top = math.floor(x), math.floor(y)
    local function row(j)
        local a, b = noise.at(left % across, j % down + across), noise.at((left + 1) % across, j % down + across)
        return a + (b - a) * ease(0, 1, x - left)
    end
    return 2 * (row(top) + (row(top + 1) - row(top)) * ease(0, 1, y - top)) - 1
end

local function grime(u, v)
    return 0.5 * bumps(u, v, 3, 3) + 0.3 * bumps(u, v, 9, 9) + 0.2 * bumps(u, v, 27, 27) + 0.2 * bumps(u, v, 128, 128)
end

---How far a number is from the nearest whole one.
local function off(value)
    return math.abs(value - math.floor(value + 0.5))
end

-- Each gives, for a place in the texture, its brightness and its height. Those with a colour of their own add that.
local textures = {}

function textures.concrete(u, v)
    local joint = ease(0.002, 0.007, math.min(off(u), off(v)))
    return (0.8 + 0.09 * grime(u, v)) * (0.6 + 0.4 * joint), joint * 0.5 + 0.04 * bumps(u, v, 96, 96)
end

function textures.cladding(u, v)
    local rib, seam = ease(0.17, 0.33, off(u * 8)), ease(0.002, 0.008, off(v))
    local streaks = 0.04 * bumps(u, v, 40, 2) + 0.04 * grime(u, v)
    return (0.76 + 0.1 * rib + streaks) * (0.75 + 0.25 * seam), rib * 2
end

function textures.panel(u, v)
    local seam = ease(0.004, 0.014, math.min(off(u), off(v)))
    local rivet = 1 - ease(0.008, 0.016, math.sqrt((off(u) - 0.05) ^ 2 + (off(v) - 0.05) ^ 2))
    return (0.86 + 0.045 * grime(u, v) - 0.25 * rivet) * (0.5 + 0.5 * seam), seam + rivet
end

function textures.tread(u, v)
    local x, y = u * 8 % 1 - 0.5, v * 8 % 1 - 0.5
    if (math.floor(u * 8) + math.floor(v * 8)) % 2 == 0 then
        x = -x
    end
    local stud = 1 - ease(0.7, 1.1, math.sqrt(((x + y) / 0.7) ^ 2 + ((x - y) / 0.16) ^ 2))
    return 0.7 + 0.2 * stud + 0.07 * grime(u, v), stud
end

function textures.planks(u, v)
    local gap, plank = ease(0.01, 0.05, off(v * 5)), noise.at(math.floor(v * 5), 7)
    local grain = 0.07 * bumps(u, v, 3, 90) + 0.04 * bumps(u, v, 9, 200)
    return (0.78 + 0.14 * plank + grain) * (0.45 + 0.55 * gap), gap + grain, { 0.93, 0.72, 0.46 }
end

function textures.hazard(u, v)
    local yellow = ease(0.24, 0.26, off((u + v) * 2))
    local color = { 0.12 + 0.88 * yellow, 0.12 + 0.62 * yellow, 0.13 }
    return 0.9 + 0.1 * grime(u, v), nil, color
end

local function save(name, pixel)
    local rows = {}
    for y = 1, SIZE do
        local row = {}
        for x = 1, SIZE do
            for channel, value in ipairs({ pixel((x - 0.5) / SIZE, (y - 0.5) / SIZE) }) do
                row[4 * x - 4 + channel] = math.floor(255 * math.max(0, math.min(1, value)) + 0.5)
            end
            row[4 * x] = 255
        end
        rows[y] = row
    end

    local path = "games/depot/art/" .. name .. ".png"
    png.save(path, rows)
    local sampling = assert(io.open(path .. ".json", "w"))
    sampling:write('{"format": 1, "filter": "mipmap", "wrap": "repeat"}\n')
    sampling:close()
end

for name, texture in pairs(textures) do
    save(name, function(u, v)
        local brightness, _, color = texture(u, v)
        color = color or { 1, 1, 1 }
        return color[1] * brightness, color[2] * brightness, color[3] * brightness
    end)

    local function height(u, v)
        return (select(2, texture(u % 1, v % 1)))
    end
    if height(0, 0) then
        save(name .. "_normals", function(u, v)
            local pixel, here = 1 / SIZE, height(u, v)
            local normal = itg.vec(here - height(u + pixel, v), height(u, v + pixel) - here, 1):normalized()
            return (normal / 2 + itg.vec(0.5, 0.5, 0.5)):unpack()
        end)
    end
end
