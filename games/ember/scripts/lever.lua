-- The hero throws it by touching it, once. It and its target are `persistent`, so they stay as they were left.

---@class Lever: itg.Behaviour
---@field target itg.Node is sent `open`
---@field message string
---@field thrown boolean?
local lever = { props = { target = itg.no_node, message = "" } }

function lever:collision_enter(other)
    if self.thrown or other.behaviour ~= itg.service("hero") then
        return
    end

    self.thrown = true
    self:tween(assert(self.node:find("handle")), { angle = -40 }, 0.35, "out_back")
    itg.broadcast("announce", "", self.message)
    if self.target.alive then
        self.target:send("open")
    end
end

return lever
