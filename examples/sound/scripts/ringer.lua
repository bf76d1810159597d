---Walks about and rings a bell. The fire, the music and the cave's echoes are components in the level.
---@class Ringer: itg.Behaviour
local ringer = {}

---@param dt number
function ringer:update(dt)
    local heading = itg.vec(itg.input.value(1, "move_x"), itg.input.value(1, "move_y"))
    self.node.position = self.node.position + heading * 6 * dt
    if itg.input.pressed(1, "jump") then
        itg.play_sound("sounds/spark.wav", { at = self.node, pitch_variation = 0.05 })
    end
end

return ringer
