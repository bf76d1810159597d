-- The crosshair, the count of cells, messages, and the end.

---@class DepotHud: itg.Behaviour
---@field message string
---@field seconds_left number
---@field alarm number how red the screen is
local hud = {}

local CELLS = 3
local PALE, MINT, SHADE = { 1, 1, 1, 0.85 }, { 0.35, 1, 0.6 }, itg.color(0.03, 0.04, 0.06, 0.6)
local PLAYING = "W A S D walk  ·  Shift runs  ·  Space jumps  ·  B builds"
local BUILDING = "1 crate  ·  2 barrier  ·  3 lamp  ·  Click and drag  ·  Tab changes the gizmo  ·  "
    .. "X scraps  ·  Right button looks  ·  B plays"

function hud:start()
    self.alarm = 0
    self:announce("Find three power cells to open the shutter behind you.")
end

function hud:announce(message, alarming)
    self.message, self.seconds_left = message, 5
    self.alarm = alarming and 1 or self.alarm
end

function hud:update(dt)
    self.seconds_left = math.max(0, self.seconds_left - dt)
    self.alarm = math.max(0, self.alarm - dt)
end

local function banner(canvas, text, centre, size, alpha)
    local width = itg.measure_text(text, { size = size }).x + 2 * size
    local shade = SHADE:with({ a = SHADE.a * alpha })
    canvas:rect({ centre.x - width / 2, centre.y - size, width, 2 * size }, { color = shade })
    canvas:text(text, centre, { size = size, color = { 1, 1, 1, alpha }, align = "center", vertical_align = "middle" })
end

local function draw_cells(canvas, count)
    canvas:rect({ 20, 20, 178, 44 }, { color = SHADE })
    canvas:text("POWER", { 34, 42 }, { size = 17, color = PALE, vertical_align = "middle" })
    for i = 1, CELLS do
        canvas:rect({ 86 + 26 * i, 29, 18, 26 }, { color = i <= count and MINT or { 1, 1, 1, 0.18 } })
    end
end

function hud:draw(canvas)
    local size, hero = canvas:screen_size(), assert(itg.find("player")).behaviour
    if not self.message or not hero then
        return
    end

    if self.alarm > 0 then
        canvas:rect({ 0, 0, size.x, size.y }, { color = { 0.7, 0.05, 0.02, 0.8 * self.alarm } })
    end
    draw_cells(canvas, hero.cells)
    if hero.escaped_in then
        local result = ("%.1f seconds  ·  Enter plays again"):format(hero.escaped_in)
        banner(canvas, "Clocked out!", size / 2 - itg.vec(0, 70), 56, 1)
        banner(canvas, result, size / 2 + itg.vec(0, 12), 22, 1)
        return
    end

    local building = assert(itg.find("builder")).behaviour.building
    local help = building and BUILDING or PLAYING
    canvas:text(help, { size.x / 2, size.y - 34 }, { size = 16, color = PALE, align = "center" })
    if not building then
        canvas:circle(size / 2, 2, { color = PALE })
    end
    if self.seconds_left > 0 then
        banner(canvas, self.message, itg.vec(size.x / 2, size.y - 96), 22, math.min(1, self.seconds_left))
    end
end

return hud
