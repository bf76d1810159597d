-- Every built-in shape, brass from polished to dull, and an avenue of pillars, under a lamp that drifts.
local display = {}

local SHAPES = { "box", "sphere", "cylinder", "capsule", "cone", "ramp", "stairs" }

function display:start()
    self.time = 0
    for i, shape in ipairs(SHAPES) do
        local color = { 0.95 - i * 0.1, 0.3 + i * 0.05, 0.2 + i * 0.1 }
        itg.spawn {
            position = { (i - 4) * 1.6, 0.65, 0 },
            model = { shape = shape, size = { 1.1, 1.3, 1.1 }, color = color, roughness = 0.4 },
        }
        itg.spawn {
            position = { (i - 4) * 1.1, 0.35, 2.8 },
            model = { shape = "sphere", size = 0.7, color = { 1, 0.82, 0.5 }, metallic = 1, roughness = i / 9 },
        }
    end

    -- These are instanced, and cost a frame nothing once they stand.
    for i = 0, 59 do
        itg.spawn {
            position = { i % 2 * 12 - 6, 2.5, -5 - i // 2 * 5 },
            model = { shape = "cylinder", size = { 0.8, 5, 0.8 }, color = { 0.9, 0.86, 0.8 } },
        }
    end
end

function display:update(dt)
    self.time = self.time + dt
    local lamp = assert(itg.find("lamp"))
    lamp.position = { 4 * math.sin(self.time / 2), 1.9, 1.4 }
end

return display
