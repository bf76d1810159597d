-- A four-way tree of empty nodes. Each tick turns every one, and then reads where every one is.
local tree = { props = { scale = 1 } }

function tree:uniform(low, high)
    self.seed = self.seed * 48271 % 2147483647
    return low + (high - low) * (self.seed / 2147483647)
end

function tree:start()
    self.seed, self.nodes, self.rates = 12345, {}, {}
    for i = 1, 100000 * self.scale do
        local node = itg.spawn{ parent = self.nodes[(i + 2) // 4] }
        node.position = itg.vec(self:uniform(-1, 1), self:uniform(-1, 1), self:uniform(-1, 1))
        self.nodes[i], self.rates[i] = node, math.deg(self:uniform(-0.05, 0.05))
    end
end

function tree:update()
    local nodes, rates, frame, turn = self.nodes, self.rates, itg.tick() + 1, itg.turn
    local axes = { itg.vec(0, 0, 1), itg.vec(1, 0, 0), itg.vec(0, 1, 0) }
    for i = 1, #nodes do
        nodes[i].rotation = turn(rates[i] * frame, axes[i % 3 + 1])
    end

    local sum = 0
    for i = 1, #nodes do
        sum = sum + nodes[i].world_position:length()
    end
    self.sum = sum
end

function tree:report()
    self.node.name = tostring(self.sum)
end

return tree
