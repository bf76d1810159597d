-- The player: walks, runs and jumps, and keeps the score. The eye's first_person_camera does the turning.

---@class DepotHero: itg.Behaviour
---@field walk_speed number
---@field run_speed number
---@field jump_speed number
---@field home itg.Vector
---@field eye itg.Node
---@field eye_height number
---@field last_y number
---@field strode number metres since the last footstep
---@field cells integer how many power cells have been taken
---@field began number
---@field escaped_in? number how many seconds the escape took
local hero = { props = { walk_speed = 4.2, run_speed = 6.5, jump_speed = 5.5 } }

local GROUND_GRIP, AIR_GRIP = 45, 12
local STRIDE = 1.9
local FOOTSTEPS = { "sounds/clank1.wav", "sounds/clank2.wav", "sounds/clank3.wav" }

function hero:start()
    self.home = self.node.world_position
    self.eye = assert(self.node:find("eye"))
    self.eye_height = self.eye.position.y
    self.last_y = self.home.y
    self.strode = 0
    self.cells = 0
    self.began = itg.time()
end

function hero:update(dt)
    local mover = self.node.mover
    local wish = itg.vec(itg.input.value("move_x"), 0, -itg.input.value("move_y"))
    local speed = itg.input.down("run") and self.run_speed or self.walk_speed
    local goal = self.node.rotation * wish * (speed / math.max(wish:length(), 1))
    local velocity = mover.velocity:with({ y = 0 }):towards(goal, (mover.grounded and GROUND_GRIP or AIR_GRIP) * dt)

    local jumps = mover.grounded and itg.input.pressed("jump")
    mover.velocity = velocity:with({ y = jumps and self.jump_speed or mover.velocity.y })

    if self.node.position.y < self.home.y - 20 then
        self:go_home()
    end
    if self.escaped_in and itg.input.pressed("again") then
        itg.load_level(itg.level())
    end
end

-- The body takes each stair at once, and the eye glides after it.
function hero:late_update(dt)
    local mover, y = self.node.mover, self.node.position.y
    local stepped = mover.grounded and mover.ground_velocity.y == 0 and y - self.last_y or 0
    local lag = (self.eye.position.y - self.eye_height - stepped) * math.exp(-14 * dt)
    self.eye.position = { 0, self.eye_height + math.max(-0.4, math.min(0.2, lag)), 0 }
    self.last_y = y

    self.strode = self.strode + (mover.grounded and mover.velocity:length() * dt or 0)
    if self.strode > STRIDE then
        self.strode = 0
        itg.play_sound(FOOTSTEPS, { volume = 0.5, pitch_variation = 0.1 })
    end
end

function hero:go_home()
    self.node.rotation = itg.turn(0)
    self.node:teleport(self.home)
    self.node.mover.velocity = { 0, 0, 0 }
    self.last_y = self.home.y
end

function hero:caught()
    self:go_home()
    itg.play_sound("sounds/caught.ogg")
    itg.broadcast("announce", "Caught! Security has walked you back to the dock.", true)
end

function hero:take_cell()
    self.cells = self.cells + 1
    itg.play_sound("sounds/spark.wav")
    itg.broadcast("cell_taken", self.cells)
end

function hero:escape()
    if not self.escaped_in then
        self.escaped_in = itg.time() - self.began
        itg.play_sound("sounds/win.ogg")
    end
end

return hero
