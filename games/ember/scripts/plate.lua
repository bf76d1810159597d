-- A pressure switch. It tells its target to `open` when something heavy comes to rest on it, and to `close` when the
-- last such thing has left.
local sounds = require("scripts.sounds")

---@class Plate: itg.Behaviour
---@field target itg.Node
---@field loads integer how many things are on it
local plate = { props = { target = itg.no_node } }

local TRAVEL = 0.14

function plate:start()
    self.loads = 0
end

-- Each enter gets exactly one exit, even from a node that is destroyed, so counting them is enough.
function plate:collision_enter()
    self.loads = self.loads + 1
    if self.loads == 1 then
        self:switch(true)
    end
end

function plate:collision_exit()
    self.loads = self.loads - 1
    if self.loads == 0 then
        self:switch(false)
    end
end

---@param pressed boolean
function plate:switch(pressed)
    local slab = assert(self.node:find("slab"))
    self.node.switch.on = pressed
    sounds.play("plate", self.node)
    self:cancel_all()
    self:tween(slab, { position = slab.position:with({ y = pressed and -TRAVEL or 0 }) }, 0.12, "out_quad")
    assert(self.node:find("glow")).enabled = pressed

    if self.target.alive then
        self.target:send(pressed and "open" or "close")
    end
end

return plate
