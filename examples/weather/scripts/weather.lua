---Rain in a wind, a hut that it cannot enter, and grass. Space turns the rain to snow and back.
---@class WeatherScene: itg.Behaviour
local scene = {}

function scene:start()
    itg.spawn{ brush = { points = { { -11, -2 }, { 11, -2 }, { 11, 0 }, { -11, 0 } }, color = { 0.15, 0.2, 0.15 } } }
    itg.spawn{ position = { -5, 0 }, grass = { points = { { -5, 0 }, { 6, 0 } } } }
    itg.spawn{ position = { 5, 3 }, brush = { points = { { -3, 0 }, { 3, 0 }, { 0, 2 } }, color = { 0.5, 0.3, 0.2 } } }
    itg.spawn{ position = { 5, 1.5 }, room = { size = { 5, 3, 0 }, interior = true } }
    itg.spawn{ wind = { velocity = { 4, 0, 0 } } }
    self.sky = itg.spawn{ weather = { kind = "rain", amount = 0.8 } }
end

function scene:update()
    if itg.input.pressed("jump") then
        self.sky.weather.kind = self.sky.weather.kind == "rain" and "snow" or "rain"
    end
end

return scene
