-- A gate that is wound up slowly and drops fast, though never on to anything.
local sounds = require("scripts.sounds")

---@class Portcullis: itg.Behaviour
---@field rise number metres
---@field shut number its y when it is down
---@field opening boolean
local portcullis = { props = { rise = 2.7 } }

local WINDING, DROPPING = 2.5, 9 -- metres a second

function portcullis:start()
    self.shut, self.opening = self.node.position.y, false
end

function portcullis:open()
    if not self.opening then
        sounds.play("gate", self.node)
    end
    self.opening = true
end

---From its `gate`, if it has one.
function portcullis:opened()
    self:open()
end

function portcullis:close()
    self.opening = false
end

---How far it can drop, up to `most`.
function portcullis:clearance(most)
    local spikes = { position = self.node.world_position + itg.vec(0, 0.1, 0), size = { 0.75, 0.2, 0.5 } }
    local hit = itg.shapecast(spikes, { 0, -1, 0 }, most, { ignore = self.node })
    return hit and hit.distance or most
end

function portcullis:update(dt)
    local place = self.node.position
    local height = place.y - self.shut
    if self.opening and height < self.rise then
        self.node.position = place:with({ y = place.y + math.min(WINDING * dt, self.rise - height) })
    elseif not self.opening and height > 0 then
        self.node.position = place:with({ y = place.y - self:clearance(math.min(DROPPING * dt, height)) })
    end
end

return portcullis
