-- A picture to paint on. A paint is a colour, or a function of x and y that gives one.
local png = require("art.source.png")

---@class Picture
---@field width integer
---@field height integer
---@field wraps? boolean what leaves one side comes in at the other, so that it tiles
---@field pixels number[] red, green, blue and alpha, with the colours multiplied by alpha
local Picture = {}
Picture.__index = Picture

---@return Picture
function Picture.new(width, height, wraps)
    local pixels = {}
    for i = 1, 4 * width * height do
        pixels[i] = 0
    end
    return setmetatable({ width = width, height = height, wraps = wraps, pixels = pixels }, Picture)
end

-- Calls visit(index, coverage, x, y) for each pixel that the shape touches. With no shape, that is all of them.
local function cover(self, area, visit)
    local left, right, top, bottom = 0, self.width - 1, 0, self.height - 1
    if area then
        left, right = math.floor(area.left - 1), math.floor(area.right + 1)
        top, bottom = math.max(top, math.floor(area.top - 1)), math.min(bottom, math.floor(area.bottom + 1))
    end
    if not self.wraps then
        left, right = math.max(left, 0), math.min(right, self.width - 1)
    end

    for y = top, bottom do
        for x = left, right do
            local coverage = area and math.min(0.5 - area.distance(x + 0.5, y + 0.5), 1) or 1
            if coverage > 0 then
                visit(4 * (y * self.width + x % self.width), coverage, x + 0.5, y + 0.5)
            end
        end
    end
end

-- Moves a pixel some of the way to a colour of the given alpha.
local function blend(pixels, at, color, alpha, share)
    for channel = 1, 3 do
        pixels[at + channel] = pixels[at + channel] + (color[channel] * alpha - pixels[at + channel]) * share
    end
    pixels[at + 4] = pixels[at + 4] + (alpha - pixels[at + 4]) * share
end

---Paints over what is there.
---@param area Shape? nil for the whole picture
function Picture:fill(area, paint)
    cover(self, area, function(at, coverage, x, y)
        local color = type(paint) == "function" and paint(x, y) or paint
        blend(self.pixels, at, color, 1, coverage * color[4])
    end)
end

---Recolours what is there, and leaves the rest empty.
---@param area Shape?
function Picture:glaze(area, paint)
    cover(self, area, function(at, coverage, x, y)
        if self.pixels[at + 4] > 0 then
            local color = type(paint) == "function" and paint(x, y) or paint
            blend(self.pixels, at, color, self.pixels[at + 4], coverage * color[4])
        end
    end)
end

---@param area Shape?
---@param strength? fun(x: number, y: number): number
function Picture:erase(area, strength)
    cover(self, area, function(at, coverage, x, y)
        blend(self.pixels, at, { 0, 0, 0 }, 0, coverage * (strength and strength(x, y) or 1))
    end)
end

function Picture:alpha(x, y)
    x = self.wraps and x % self.width or math.max(0, math.min(x, self.width - 1))
    y = math.max(0, math.min(y, self.height - 1))
    return self.pixels[4 * (y * self.width + x) + 4]
end

---Lights the edges that face the way (dx, dy), to that depth.
function Picture:rim(dx, dy, color)
    local steps = math.max(math.abs(dx), math.abs(dy))
    self:glaze(nil, function(x, y)
        local open = 0
        for step = 1, steps do
            open = open + 1 - self:alpha(math.floor(x + dx * step / steps), math.floor(y + dy * step / steps))
        end
        return { color[1], color[2], color[3], color[4] * math.max(open, 0) / steps }
    end)
end

---A copy with a line drawn round what is in it.
---@return Picture
function Picture:outlined(color)
    local ring = { { 2, 0 }, { 1, 1 }, { 0, 2 }, { -1, 1 }, { -2, 0 }, { -1, -1 }, { 0, -2 }, { 1, -1 } }
    local copy = Picture.new(self.width, self.height)
    copy:fill(nil, function(x, y)
        local near = 0
        for _, step in ipairs(ring) do
            near = math.max(near, self:alpha(math.floor(x) + step[1], math.floor(y) + step[2]))
        end
        return { color[1], color[2], color[3], color[4] * near }
    end)
    copy:paste(self, 0, 0)
    return copy
end

---Lays another picture over this one, with its top left corner at (left, top).
function Picture:paste(other, left, top)
    for y = math.max(0, -top), math.min(other.height, self.height - top) - 1 do
        for x = 0, other.width - 1 do
            local from, to = 4 * (y * other.width + x), 4 * ((top + y) * self.width + (left + x) % self.width)
            local clear = 1 - other.pixels[from + 4]
            for channel = 1, 4 do
                self.pixels[to + channel] = self.pixels[to + channel] * clear + other.pixels[from + channel]
            end
        end
    end
end

---Pictures of one size, in rows.
---@param frames Picture[]
function Picture.sheet(frames, columns)
    local width, height = frames[1].width, frames[1].height
    local sheet = Picture.new(width * columns, height * math.ceil(#frames / columns))
    for i, frame in ipairs(frames) do
        sheet:paste(frame, (i - 1) % columns * width, (i - 1) // columns * height)
    end
    return sheet
end

local function byte(value)
    return math.max(0, math.min(255, math.floor(value * 255 + 0.5)))
end

function Picture:save(path)
    local rows, pixels = {}, self.pixels
    for y = 1, self.height do
        local row = {}
        for x = 0, 4 * self.width - 1, 4 do
            local at = 4 * (y - 1) * self.width + x
            row[x + 4] = byte(pixels[at + 4])
            for channel = 1, 3 do
                row[x + channel] = row[x + 4] > 0 and byte(pixels[at + channel] / pixels[at + 4]) or 0
            end
        end
        rows[y] = row
    end
    png.save(path, rows)
end

return Picture
