-- Walks and jumps. The node's mover does the colliding and adds gravity; this decides only its velocity.
-- Change a number and save: the running game takes it up at once.

---@class Hero3d: itg.Behaviour
---@field walk_speed number
---@field ground_grip number
---@field air_grip number
---@field jump_height number
---@field player integer whose hero it is
---@field home itg.Vector where the hero returns after falling out of the level
local hero = {
    props = {
        walk_speed = 5.0, -- metres a second
        ground_grip = 50.0, -- how fast that speed is gained and lost, in metres a second each second
        air_grip = 15.0,
        jump_height = 1.2, -- metres
    },
}

local LONGEST_FALL = 50 -- metres below home

function hero:start()
    self.player = self.node.player and self.node.player.number or 1
    self.home = self.node.world_position
end

---@param dt number the length of a tick, in seconds
function hero:update(dt)
    local mover = self.node.mover
    local camera = self:camera()
    local steered = not camera.flight_camera and not itg.active_menu(self.player)

    local goal = steered and self:wish(camera) * self.walk_speed or itg.vec(0, 0, 0)
    local grip = mover.grounded and self.ground_grip or self.air_grip
    local velocity = mover.velocity:with({ y = 0 }):towards(goal, grip * dt)

    local jumps = steered and mover.grounded and itg.input.pressed(self.player, "jump")
    mover.velocity = velocity:with({ y = jumps and self:jump_speed() or mover.velocity.y })

    if self.node.world_position.y < self.home.y - LONGEST_FALL then
        self:go_home()
    end
end

---The camera that its player sees through. In a split screen, each hero has an eye of its own.
function hero:camera()
    local showing = itg.camera() or self.node
    return showing.first_person_camera and self.node:find("eye") or showing
end

---Where the player wants to go, along the ground: forward is the way that the camera faces.
---@param camera itg.Node
function hero:wish(camera)
    local right = (camera.world_rotation * itg.vec(1, 0, 0)):with({ y = 0 }):normalized()
    local forward = itg.vec(0, 1, 0):cross(right)
    local wish = right * itg.input.value(self.player, "move_x") + forward * itg.input.value(self.player, "move_y")
    return wish / math.max(wish:length(), 1)
end

function hero:jump_speed()
    local gravity = -itg.settings().gravity.y * self.node.mover.gravity_scale
    return math.sqrt(2 * math.max(gravity, 0) * self.jump_height)
end

function hero:go_home()
    self.node:teleport(self.home)
    self.node.mover.velocity = { 0, 0, 0 }
end

return hero
