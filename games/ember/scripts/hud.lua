-- Each hero's health, the boss's, the sparks found, and a line of text that fades in and out. In screen units.
local effects = require("scripts.effects")

---@class Hud: itg.Behaviour
---@field title string
---@field hint string
---@field shown number how visible the two are, from 0 to 1
local hud = {}

local FIRST_HINT = "{input:jump} jumps  ·  {input:attack} swings the staff  ·  {input:map} shows the map"
local LINEN = { 0.97, 0.9, 0.81 }

function hud:start()
    self.title, self.hint, self.shown = "", "", 0
    self:sequence({ { wait_until = "is_playing" }, { call = "announce", with = { "", FIRST_HINT } } })
end

function hud:is_playing()
    return not itg.menus.at_title()
end

function hud:announce(title, hint, seconds)
    self.title, self.hint, self.shown = title, hint or "", 0
    self:cancel_all()
    self:sequence({
        { tween = self, to = { shown = 1 }, seconds = 0.8, easing = "out_sine" },
        { wait = seconds or 4 },
        { tween = self, to = { shown = 0 }, seconds = 1.5, easing = "in_out_sine" },
    })
end

---@param hero Bearer
local function draw_health(canvas, hero)
    for i = 1, hero.most_health do
        local burning = i <= hero.health
        local frame = burning and (math.floor(canvas:time() * 10) + 3 * i) % 8 or 0
        canvas:sprite("art/flame.png", { 12 + 34 * i, 48 * hero.number - 6 }, {
            source = effects.frame(frame, 0, 64, 96),
            size = { 30, 45 },
            tint = burning and { 1, 1, 1 } or { 0.25, 0.3, 0.8, 0.6 },
        })
    end
end

local function draw_sparks(canvas, right)
    local count = tostring(itg.state.found or 0)
    canvas:sprite("art/spark.png", { right - 44, 46 }, { size = { 30, 35 } })
    canvas:text(count, { right - 68, 46 }, { size = 22, color = LINEN, align = "right", vertical_align = "middle" })
end

---@param boss Fighter
local function draw_boss(canvas, boss, middle)
    canvas:rect({ middle - 243, 41, 486, 14 }, { color = { 0.05, 0.04, 0.11, 0.8 } })
    canvas:rect({ middle - 240, 44, 480 * boss.health / boss.most_health, 8 }, { color = effects.VENOM })
end

function hud:draw(canvas)
    local screen, boss = canvas:screen_size(), itg.service("boss")
    for _, player in ipairs(itg.places.players()) do
        if player.behaviour and player.behaviour.number then
            draw_health(canvas, player.behaviour)
        end
    end
    if boss and boss.phase > 0 then
        draw_boss(canvas, boss, screen.x / 2)
    end
    draw_sparks(canvas, screen.x)

    if self.shown > 0 then
        effects.words(canvas, self.title, itg.vec(screen.x / 2, screen.y - 112), 40, self.shown)
        effects.words(canvas, self.hint, itg.vec(screen.x / 2, screen.y - 56), 20, self.shown)
    end
end

return hud
