-- A room that moves. It takes a rider to its other end, and comes to fetch a player who is on the other floor.

---@class DepotLift: itg.Behaviour
---@field travel number in metres
---@field speed number
---@field bottom number
---@field goal number the height that it is going to, or resting at
---@field ridden boolean
local lift = { props = { travel = 4.0, speed = 1.6 } }

function lift:start()
    self.bottom = self.node.position.y
    self.goal = self.bottom
    self.ridden = false
end

function lift:room_enter(entity)
    if entity.name == "player" then
        self.ridden = true
        self:after(0.7, "depart")
    end
end

function lift:room_leave(entity)
    if entity.name == "player" then
        self.ridden = false
        self:cancel("depart")
    end
end

function lift:depart()
    self.goal = self.goal == self.bottom and self.bottom + self.travel or self.bottom
end

function lift:update(dt)
    local player = assert(itg.find("player"))
    if not self.ridden and player.mover.grounded then
        self.goal = self.bottom + (player.world_position.y > self.travel / 2 and self.travel or 0)
    end

    -- It gathers speed gently and slows as it arrives.
    local gap = self.goal - self.node.position.y
    local wanted = math.abs(gap) < 1e-3 and 0 or math.max(-self.speed, math.min(self.speed, 4 * gap))
    self.node.body.velocity = self.node.body.velocity:towards({ 0, wanted, 0 }, 8 * dt)
    self.node.sound.volume = self.node.body.velocity:length() / self.speed
end

return lift
