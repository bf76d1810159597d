-- The hero throws it by touching it, and it stays thrown.
local deeds = require("scripts.deeds")

---@class Lever: itg.Behaviour
---@field target itg.Node is sent `open`
---@field message string
---@field thrown boolean?
local lever = { props = { target = itg.no_node, message = "" } }

function lever:update()
    if self.thrown or not deeds.done(self.node) then
        return
    end

    self.thrown = true
    self:tween(assert(self.node:find("handle")), { angle = -40 }, 0.35, "out_back")
    if self.target.alive then
        self.target:send("open")
    end
end

function lever:collision_enter(other)
    if not self.thrown and other.behaviour == itg.service("hero") then
        deeds.record(self.node)
        itg.broadcast("announce", "", self.message)
    end
end

return lever
