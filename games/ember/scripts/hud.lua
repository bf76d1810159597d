-- The hero's health, the sparks found, the map, and a line of text that fades in and out. In screen units.
local effects = require("scripts.effects")

---@class Hud: itg.Behaviour
---@field title string
---@field hint string
---@field shown number how visible the two are, from 0 to 1
local hud = { props = { title = "E M B E R", hint = "Arrows run  ·  Space jumps  ·  M shows the map  ·  F1 edits" } }

local function linen(alpha)
    return { 0.97, 0.9, 0.81, alpha }
end

function hud:start()
    self:announce(self.title, self.hint)
end

function hud:update()
    local map = self.node:find("map")
    if map and itg.input.pressed("map") then
        map.enabled = not map.enabled
    end
end

function hud:announce(title, hint)
    self.title, self.hint, self.shown = title, hint or "", 0
    self:cancel_all()
    self:sequence({
        { tween = self, to = { shown = 1 }, seconds = 0.8, easing = "out_sine" },
        { wait = 4 },
        { tween = self, to = { shown = 0 }, seconds = 1.5, easing = "in_out_sine" },
    })
end

---@param hero Bearer
local function draw_health(canvas, hero)
    for i = 1, hero.most_health do
        local burning = i <= hero.health
        local frame = burning and (math.floor(canvas:time() * 10) + 3 * i) % 8 or 0
        canvas:sprite("art/flame.png", { 12 + 34 * i, 42 }, {
            source = effects.frame(frame, 0, 64, 96),
            size = { 30, 45 },
            tint = burning and { 1, 1, 1 } or { 0.25, 0.3, 0.8, 0.6 },
        })
    end
end

local function draw_sparks(canvas, right)
    local count = tostring(itg.state.found or 0)
    canvas:sprite("art/spark.png", { right - 44, 46 }, { size = { 30, 35 } })
    canvas:text(count, { right - 68, 46 }, { size = 22, color = linen(1), align = "right", vertical_align = "middle" })
end

function hud:draw(canvas)
    local screen, hero = canvas:screen_size(), itg.service("hero")
    if hero then
        draw_health(canvas, hero)
    end
    draw_sparks(canvas, screen.x)

    if self.shown > 0 then
        local middle, color = screen.x / 2, linen(self.shown)
        canvas:text(self.title, { middle, screen.y - 112 }, { size = 40, color = color, align = "center" })
        canvas:text(self.hint, { middle, screen.y - 56 }, { size = 18, color = color, align = "center" })
    end
end

return hud
