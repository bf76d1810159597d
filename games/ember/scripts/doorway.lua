-- A doorway that the hero enters by pressing up. With a `door` on its node it leads elsewhere in the level. Otherwise
-- it leads to another level, where the hero appears at the doorway that leads back.

---@class Doorway: itg.Behaviour
---@field level string
---@field label string shown while the hero stands in it
---@field waiting boolean? the hero is in it and is not holding up, so the next press is a new one
---@field visited boolean? the hero is in it
local doorway = { props = { level = "", label = "" } }

local HERO = itg.vec(0, 0.8, 0)

function doorway:late_update()
    local hero = itg.service("hero")
    if hero and itg.state.came_from == self.level then
        itg.state.came_from = nil
        hero:rest(self.node.world_position)
        hero.node:teleport(self.node.world_position + HERO)
    end
end

function doorway:collision_stay(other)
    if other.behaviour ~= itg.service("hero") then
        return
    end

    local pressed = itg.input.value("move_y") > 0.6
    if pressed and self.waiting then
        self:enter(other)
    end
    self.visited, self.waiting = true, not pressed
end

function doorway:collision_exit()
    self.visited, self.waiting = false, false
end

function doorway:enter(traveller)
    if self.node.door then
        self.node.door:pass(traveller)
    else
        itg.state.came_from = itg.level()
        itg.load_level(self.level)
    end
end

function doorway:draw(canvas)
    if self.visited then
        local screen = canvas:screen_size()
        local style = { size = 22, color = { 0.97, 0.9, 0.81 }, align = "center" }
        canvas:use("screen")
        canvas:text("↑  " .. self.label, { screen.x / 2, 32 }, style)
    end
end

return doorway
