-- A hint that shows while a hero is near.
local effects = require("scripts.effects")

---@class Sign: itg.Behaviour
---@field text string
local sign = { props = { text = "" } }

function sign:draw(canvas)
    effects.caption(canvas, self.node, self.text, 4.5)
end

return sign
