-- A guard. It walks to and fro, chases the player while it can see them, and then looks where they were last seen.
-- It has no waypoints: every path comes from the colliders, so it also goes round whatever the player builds.

---@class DepotRobot: itg.Behaviour
---@field beat itg.Vector from where it starts to the far end of its patrol
---@field walk_speed number
---@field chase_speed number
---@field sight number in metres
---@field mood "patrol"|"chase"|"search"
---@field posts itg.Vector[] the two ends of its beat, with the one that it heads for first
---@field last_seen itg.Vector
---@field patience number seconds until it gives up a search
---@field path itg.Vector[] the corners still ahead
---@field heading number in degrees
---@field visor itg.Node
local robot = { props = { beat = itg.vec(0, 0, -6), walk_speed = 1.2, chase_speed = 3.0, sight = 9.0 } }

local WALKER = { through = "door", avoids_bodies = true, search_area = 600 }
local COLORS = { patrol = { 0.3, 0.85, 1 }, search = { 1, 0.7, 0.15 }, chase = { 1, 0.16, 0.1 } }
local THINK_SECONDS, PATIENCE, TURN_SPEED, ARMS_LENGTH = 0.25, 4, 300, 1.0

function robot:start()
    self.posts = { self.node.world_position + self.beat, self.node.world_position }
    self.visor = assert(self.node:find("visor"))
    self.path = {}
    self.patience = 0

    local back = self.node.rotation * itg.vec(0, 0, 1)
    self.heading = math.deg(math.atan(back.x, back.z))
    self:feel("patrol")
    self:every(THINK_SECONDS, "think")
end

function robot:feel(mood)
    if mood == "chase" and self.mood == "patrol" then
        itg.play_sound("sounds/alert.ogg", { at = self.node })
    end

    self.mood = mood
    self.visor.surface.emissive = COLORS[mood]
    self.visor.light.color = COLORS[mood]
end

---@param player itg.Node
function robot:sees(player)
    local alert = self.mood ~= "patrol"
    local sight = { range = self.sight * (alert and 1.5 or 1), cone = alert and 0 or 110, through = "railing" }
    return not player.behaviour.escaped_in and itg.line_of_sight(self.visor, player.behaviour.eye, sight)
end

function robot:think()
    local player = assert(itg.find("player"))
    if self:sees(player) then
        self.last_seen, self.patience = player.world_position, PATIENCE
        self:feel("chase")
    elseif self.mood ~= "patrol" then
        self.patience = self.patience - THINK_SECONDS * (self.path[1] and 0.25 or 1) -- mostly once it is there
        self:feel(self.patience > 0 and "search" or "patrol")
    elseif #self.path == 0 then
        self.posts = { self.posts[2], self.posts[1] }
    end

    if self.mood == "chase" and self.node.world_position:distance(player.world_position) < ARMS_LENGTH then
        player:send("caught")
        self:feel("patrol")
    end

    local path = itg.find_path(self.node, self.mood == "patrol" and self.posts[1] or self.last_seen, WALKER)
    self.path = path and { table.unpack(path, 2) } or {}
end

---The level way to the next corner, or nil at the end of the path.
function robot:way_on()
    while self.path[1] do
        local way = (self.path[1] - self.node.world_position):with({ y = 0 })
        if way:length() > 0.15 then
            return way:normalized()
        end
        table.remove(self.path, 1)
    end
end

function robot:update(dt)
    local mover, way = self.node.mover, self:way_on()
    local goal = itg.vec(0, 0, 0)
    if way then
        local turn = (math.deg(math.atan(-way.x, -way.z)) - self.heading + 180) % 360 - 180
        self.heading = self.heading + math.max(-TURN_SPEED * dt, math.min(TURN_SPEED * dt, turn))

        -- It slows to turn, rather than walking sideways.
        local speed = self.mood == "patrol" and self.walk_speed or self.chase_speed
        goal = way * speed * math.max(0, math.cos(math.rad(turn)))
    elseif self.mood == "search" then
        self.heading = self.heading + 70 * dt
    end

    self.node.rotation = itg.turn(self.heading, { 0, 1, 0 })
    mover.velocity = goal:with({ y = mover.velocity.y })
end

return robot
