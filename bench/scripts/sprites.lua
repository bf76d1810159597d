-- Bouncing sprites, drawn as one batch.
local swarm = { props = { scale = 1 } }

function swarm:whole(low, high)
    self.seed = self.seed * 48271 % 2147483647
    return math.floor(low + (high + 1 - low) * (self.seed / 2147483647))
end

function swarm:start()
    self.seed, self.x, self.y, self.vx, self.vy = 12345, {}, {}, {}, {}
    for i = 1, 20000 * self.scale do
        self.x[i], self.y[i] = self:whole(0, 636), self:whole(0, 356)
        self.vx[i], self.vy[i] = self:whole(-3, 3), self:whole(-3, 3)
    end
end

local function bounce(places, speeds, most)
    for i = 1, #places do
        local place = places[i] + speeds[i]
        if place < 0 or place > most then
            speeds[i] = -speeds[i]
            place = places[i] + speeds[i]
        end
        places[i] = place
    end
end

function swarm:update()
    bounce(self.x, self.vx, 636)
    bounce(self.y, self.vy, 356)
end

function swarm:draw(canvas)
    canvas:use("pixels")
    canvas:sprites("texture.png", { x = self.x, y = self.y, origin = 0 })
end

function swarm:report()
    local sum = 0
    for i = 1, #self.x do
        sum = sum + self.x[i] + self.y[i]
    end
    self.node.name = tostring(sum)
end

return swarm
