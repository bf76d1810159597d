---A lamp that the arrows carry among pillars, and a sensor that reads the light.
---@class Light: itg.Behaviour
local scene = {}

function scene:start()
    itg.spawn{ environment = { ambient = { 0.12, 0.14, 0.22 } } }
    itg.spawn{ position = { 0, 4, -0.1 }, sprite = { size = { 24, 14 }, tint = { 0.7, 0.7, 0.75 } } }
    for x = -6, 6, 4 do
        itg.spawn{ position = { x, 4 }, angle = x * 9, brush = { points = { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } } } }
    end
    self.lamp = itg.spawn{ position = { 0, 2 }, light = { color = { 1, 0.7, 0.4 }, intensity = 3, radius = 12 } }
    self.sensor = itg.spawn{ position = { 4, 7 }, text = { align = "center" } }
end

---@param dt number
function scene:update(dt)
    self.lamp.position = self.lamp.position + itg.vec(itg.input.value("move_x"), itg.input.value("move_y")) * 6 * dt
    self.sensor.text.text = ("%.2f"):format(itg.brightness(self.sensor.position))
end

return scene
