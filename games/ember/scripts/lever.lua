-- The hero throws it by touching it, and it stays thrown.
local sounds = require("scripts.sounds")

---@class Lever: itg.Behaviour
---@field target itg.Node is sent `open`
---@field message string
---@field thrown boolean?
local lever = { props = { target = itg.no_node, message = "" } }

function lever:update()
    if self.thrown or not self.node.switch.on then
        return
    end

    self.thrown = true
    self:tween(assert(self.node:find("handle")), { angle = -40 }, 0.35, "out_back")
    if self.target.alive then
        self.target:send("open")
    end
end

function lever:reached()
    sounds.play("lever", self.node)
    itg.broadcast("announce", "", self.message)
end

return lever
