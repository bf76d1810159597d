-- Makes its node's light waver, and plays its sprite if that is a flame.
local effects = require("scripts.effects")

---@class Flicker: itg.Behaviour
---@field steady number the light's own intensity
---@field phase number seconds, so that no two waver together
local flicker = {}

function flicker:start()
    self.steady, self.phase = self.node.light.intensity, 10 * math.random()
end

function flicker:update()
    local time, sprite = itg.time() + self.phase, self.node.sprite
    self.node.light.intensity = self.steady * effects.flicker(time)
    if sprite and sprite.image == "art/flame.png" then
        sprite.source = effects.frame(math.floor(time * 14) % 8, 0, 64, 96)
    end
end

return flicker
