-- Slides open for anyone who comes near. Robots plan their paths through the layer "door", so a locked one leaves it.

---@class DepotDoor: itg.Behaviour
---@field locked boolean
---@field open number from 0 to 1
local door = { props = { locked = false } }

local NOTICE, SECONDS, LEAF = 3.0, 0.45, 1.2

function door:start()
    self.open = 0
    self:set_locked(self.locked)
end

function door:set_locked(locked)
    self.locked = locked
    self:part("signal").surface.emissive = locked and { 1, 0.12, 0.08 } or { 0.25, 1, 0.45 }
    self:part("left leaf").box_collider.layer = locked and "default" or "door"
    self:part("right leaf").box_collider.layer = locked and "default" or "door"
end

---@return itg.Node
function door:part(name)
    return (assert(self.node:find(name)))
end

function door:is_wanted()
    for _, walker in ipairs(itg.nodes("mover")) do
        if walker.world_position:distance(self.node.world_position) < NOTICE then
            return not self.locked
        end
    end
    return false
end

function door:update(dt)
    local open = math.max(0, math.min(1, self.open + (self:is_wanted() and dt or -dt) / SECONDS))
    if open == self.open then
        return
    end

    if self.open == 0 or self.open == 1 then
        itg.play_sound("sounds/door.wav", { at = self.node })
    end

    self.open = open
    local x = LEAF * (0.5 + open * open * (3 - 2 * open))
    local left, right = self:part("left leaf"), self:part("right leaf")
    left.position, right.position = left.position:with({ x = -x }), right.position:with({ x = x })
end

return door
