-- Runs and jumps. The node's mover does the colliding and adds gravity; this decides only its velocity.
-- Change a number and save: the running game takes it up at once.

---@class Hero: itg.Behaviour
---@field run_speed number
---@field ground_grip number
---@field air_grip number
---@field jump_height number
---@field jump_cut number
---@field fall_speed number
---@field coyote_time number
---@field jump_buffer number
---@field player integer whose hero it is
---@field home itg.Vector where the hero returns after falling out of the level
---@field airborne number seconds since the ground was last underfoot
---@field since_press number seconds since jump was pressed
---@field jumped boolean whether the hero left the ground by jumping
---@field rising boolean whether letting go would still cut the jump short
local hero = {
    props = {
        run_speed = 8.0, -- metres a second
        ground_grip = 80.0, -- how fast that speed is gained and lost, in metres a second each second
        air_grip = 50.0,
        jump_height = 3.3, -- metres, with the button held
        jump_cut = 0.5, -- the share of upward speed that is left when the button is let go
        fall_speed = 24.0, -- the fastest fall
        coyote_time = 0.1, -- seconds in which a jump still works after running off a ledge
        jump_buffer = 0.12, -- seconds for which a jump pressed before landing is remembered
    },
}

-- Those of players 2 to 4.
local SCARVES = { { 0.35, 0.65, 1 }, { 0.45, 0.85, 0.4 }, { 0.8, 0.5, 1 } }

local function approach(value, goal, step)
    return value + math.max(-step, math.min(step, goal - value))
end

function hero:start()
    self.player = self.node.player and self.node.player.number or 1
    local scarf = self.node:find("scarf")
    if scarf and self.player > 1 then
        scarf.brush.color = SCARVES[self.player - 1]
    end

    self.home = self.node.world_position
    self.airborne = 0
    self.since_press = self.jump_buffer
    self.jumped = false
    self.rising = false
end

---@param dt number the length of a tick, in seconds
function hero:update(dt)
    local mover = self.node.mover
    self:keep_time(mover, dt)
    mover.velocity = { self:run(mover, dt), self:jump(mover, dt), 0 }

    if mover.grounded and self:control("move_y") < -0.8 then
        mover.drop_through = true
    end
    if self:is_lost() then
        self:go_home()
    end
end

---An action's value. While a menu or a dialogue is open, the keys are its own.
function hero:control(action)
    return itg.active_menu(self.player) and 0 or itg.input.value(self.player, action)
end

function hero:keep_time(mover, dt)
    local pressed = itg.input.pressed(self.player, "jump") and not itg.active_menu(self.player)
    self.since_press = pressed and 0 or self.since_press + dt
    self.airborne = mover.grounded and 0 or self.airborne + dt
    self.jumped = self.jumped and not mover.grounded
end

---@return number speed to the right
function hero:run(mover, dt)
    local grip = mover.grounded and self.ground_grip or self.air_grip
    return approach(mover.velocity.x, self:control("move_x") * self.run_speed, grip * dt)
end

---@return number speed upwards
function hero:jump(mover, dt)
    local wanted = self.since_press < self.jump_buffer
    local allowed = self.airborne <= self.coyote_time and not self.jumped
    if wanted and allowed then
        self.since_press = self.jump_buffer
        self.jumped, self.rising = true, true

        -- The mover takes a whole tick's gravity before it moves, so half a tick's is given back.
        local gravity = math.abs(itg.settings().gravity.y * mover.gravity_scale)
        return math.sqrt(2 * gravity * self.jump_height) + gravity * dt / 2
    end

    local speed = mover.velocity.y
    if self.rising and (speed <= 0 or not itg.input.down(self.player, "jump")) then
        self.rising = false
        speed = math.min(speed, speed * self.jump_cut)
    end
    return math.max(speed, -self.fall_speed)
end

---A long fall with nothing below has no other end.
function hero:is_lost()
    return self.airborne > 2.5 and not itg.raycast(self.node.world_position, { 0, -1, 0 }, 1000)
end

function hero:go_home()
    self.node:teleport(self.home)
    self.node.mover.velocity = { 0, 0, 0 }
    self.airborne = 0
end

return hero
