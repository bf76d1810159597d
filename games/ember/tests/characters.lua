-- The hero's skinned soles hold their place on level ground and on slopes, and its clips send their events.
local walker = require("tests.support.walker")
local body, look = walker.body(), walker.find("player/look")
local X, Y = body.world_position.x, 16 -- in the air over the street
itg.step(2)

local function ground(degrees)
    local rise = 15 * math.tan(math.rad(degrees))
    local points = { { -15, -rise }, { -15, -6 }, { 15, -6 }, { 15, rise } }
    return itg.spawn({ parent = walker.find("air"), position = { X, Y }, brush = { points = points } })
end

-- The heel and the toe are on the lower edge of the boot's mesh, which is a little longer than they are.
local function sole(side)
    local corners = look:find(side .. " boot mesh").skin:vertices()
    local along = corners[3] - corners[2]
    return { corners[2] + along * (2 / 25), corners[2] + along * (22 / 25) }
end

-- Follows each end of each sole for as long as it is on the ground. Returns how many steps were taken.
local function pace(name, degrees, stick, ticks)
    local normal = itg.vec(-math.sin(math.rad(degrees)), math.cos(math.rad(degrees)), 0)
    local touched, steps, down = {}, 0, {}
    itg.input.set(1, "move_x", stick)
    itg.step(20)
    for _ = 1, ticks do
        itg.step(1)
        for _, side in ipairs({ "near", "far" }) do
            local planted, lowest = look:find(side .. " foot").foot.planted, math.huge
            for i, point in ipairs(sole(side)) do
                local key, height = side .. i, (point - itg.vec(X, Y, 0)):dot(normal)
                touched[key] = planted and height < 0.003 and (touched[key] or point) or nil
                local slid = touched[key] and point:distance(touched[key]) or 0
                assert(slid < 0.01, ("%s: a sole slid %.3f m"):format(name, slid))
                lowest = math.min(lowest, height)
            end
            assert(lowest > -0.01 and (not planted or lowest < 0.003), ("%s: a sole is at %.3f m"):format(name, lowest))
            steps, down[side] = steps + (planted and not down[side] and 1 or 0), planted
        end
    end
    return steps
end

for _, degrees in ipairs({ 0, 20, -20 }) do
    local slope = ground(degrees)
    for _, stick in ipairs({ 0.2, -0.2, 0.5, 1, -1 }) do
        walker.appear(X, Y + 0.3)
        local name = ("%g on %d degrees"):format(stick, degrees)
        assert(pace(name, degrees, stick, 80) >= 4, name)
    end
    slope:destroy()
end

ground(0)
walker.appear(X, Y + 0.1)
walker.stand(30)
local function state(layer)
    return (look.animator:playing(layer))
end
assert(state() == "idle")

itg.input.set(1, "attack", 1)
local striking = 0
for _ = 1, 45 do
    itg.step(1)
    striking = striking + (body:find("swing").behaviour.live and 1 or 0)
end
assert(striking >= 4 and striking <= 7 and state("arms") == "free")

itg.input.set(1, "jump", 1)
for _, name in ipairs({ "jump", "fall", "land", "idle" }) do
    walker.wait_for(name, function()
        return state() == name
    end)
end

-- Each creature walks on planted feet. Killed, it falls where it is and is then gone.
for _, name in ipairs({ "sootling", "skitter" }) do
    local creature = itg.spawn({ prefab = "prefabs/" .. name .. ".json", position = { X + 9, Y + 0.5 } })
    local remains, hips = assert(creature:find("look")), assert(creature:find("hips"))
    itg.step(50)
    local planted = 0
    for _, foot in ipairs(itg.nodes("foot")) do
        planted = planted + (foot.foot.planted and foot.world_position:distance(hips.world_position) < 1 and 1 or 0)
    end
    assert(planted >= (name == "skitter" and 2 or 1))

    creature.behaviour:die()
    itg.step(60)
    local height = hips.world_position.y - Y
    assert(height > 0 and height < 0.35, name .. " lies at " .. height)
    itg.step(30)
    assert(not remains.alive)
end
