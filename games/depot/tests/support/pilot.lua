-- Plays as a player does: by the actions alone.
local pilot = {}

local WALKER = { radius = 0.5, through = "door", avoids_bodies = true }
local player = assert(itg.find("player"))

function pilot.tap(action)
    itg.input.set(1, action, 1)
    itg.step(1)
    itg.input.set(1, action, 0)
    itg.step(1)
end

---One tick of turning to a point and walking at it. Returns how far off it was.
function pilot.head_for(point, pace)
    local way = player:to_local(point):with({ y = 0 })
    local degrees_a_tick = player.behaviour.eye.first_person_camera.turn_speed / 60
    itg.input.set(1, "look_x", math.deg(math.atan(way.x, -way.z)) / degrees_a_tick)
    itg.input.set(1, "move_x", way:normalized().x * (pace or 1))
    itg.input.set(1, "move_y", -way:normalized().z * (pace or 1))
    itg.step(1)
    return way:length()
end

function pilot.wait(ticks)
    for _, action in ipairs({ "look_x", "move_x", "move_y" }) do
        itg.input.set(1, action, 0)
    end
    itg.step(ticks)
end

---Finds its own way, and starts again if it is caught.
function pilot.go(goal)
    local path = {}
    for tick = 0, 3600 do
        if player.world_position:distance(goal) < 0.45 then
            return pilot.wait(1)
        end

        if tick % 12 == 0 then
            path = itg.find_path(player, goal, WALKER) or {}
            table.remove(path, 1)
        end
        if pilot.head_for(path[1] or goal) < 0.3 then
            table.remove(path, 1)
        end
    end
    error("stuck at " .. tostring(player.world_position) .. " on the way to " .. tostring(goal), 2)
end

return pilot
