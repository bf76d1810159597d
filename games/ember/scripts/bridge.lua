-- Draws a rope bridge's handrail over its planks. The planks need no script: they are bodies, hinged end to end.
local rope = require("scripts.rope")

---@class Bridge: itg.Behaviour
---@field span number metres from this node, at the first post, to the second
local bridge = { props = { span = 9.0 } }

local RAIL = itg.vec(0, 1.15, -0.3)

function bridge:draw(canvas)
    local last = RAIL
    for _, plank in ipairs(assert(self.node:find("planks")):children()) do
        local knot = plank.position + RAIL
        rope.draw(canvas, last, knot, 0.12)
        rope.draw(canvas, knot, plank.position:with({ z = RAIL.z }), 0.06)
        last = knot
    end
    rope.draw(canvas, last, RAIL:with({ x = self.span }), 0.12)
end

return bridge
