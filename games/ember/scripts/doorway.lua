-- A doorway that is entered by pressing up. It takes every hero to where its `door` leads.
local effects = require("scripts.effects")
local sounds = require("scripts.sounds")

---@class Doorway: itg.Behaviour
---@field label string shown while a hero stands near
local doorway = { props = { label = "" } }

function doorway:greeted()
    for _, player in ipairs(itg.places.players()) do
        self.node.door:pass(player)
    end
    sounds.play("door")
    assert(itg.camera()).camera:flash({ 0, 0, 0 }, 0.6)
end

function doorway:draw(canvas)
    effects.caption(canvas, self.node, "{input:+move_y}  " .. self.label, 2.5)
end

return doorway
