-- A relic, whose `pickup` gives an ability.
local effects = require("scripts.effects")
local sounds = require("scripts.sounds")

---@class Relic: itg.Behaviour
---@field title string
---@field hint string how to use it
local relic = { props = { title = "", hint = "" } }

local BLUE = { 0.55, 0.85, 1 }

function relic:reached()
    effects.burst(self.node.world_position, BLUE)
    sounds.play("ability")
    assert(itg.camera()).camera:flash(BLUE, 0.6)
    itg.broadcast("announce", self.title, self.hint)
end

function relic:draw(canvas)
    local time = canvas:time()
    local place = { 0, 0.12 * math.sin(time * 1.6), 0.3 }
    canvas:pen({ blend = "additive" })
    canvas:sprite("art/glow.png", place, { size = 3.4, tint = { 0.2, 0.5, 1, 0.7 } })
    canvas:sprite("art/spark.png", place, { size = { 1.1, 1.35 }, tint = BLUE })
    effects.motes(canvas, 8, BLUE, function(i)
        local turn = time * 1.4 + i * math.pi / 4
        return 0.9 * math.cos(turn), place[2] + 0.9 * math.sin(turn), 0.26, 0.7 + 0.3 * math.sin(turn * 2)
    end)
end

return relic
