-- The way through the game, as places to stand. The first two chapters may come in either order.
local pilot = require("tests.support.pilot")

local go, has = pilot.go, itg.progress.has
local chapters = {}

pilot.hold({}, 30)

local function sector()
    return (select(2, itg.places.at(assert(itg.find("player")).world_position)))
end

local function enter(name)
    pilot.press_up()
    assert(sector() == name, "the doorway should lead to " .. name)
end

---From anywhere on the quay, and back to it.
function chapters.flare()
    go({ -120.5, 0 })
    enter("vault")
    go({ -117, -46 }, { -130, -46 })
    pilot.press_up()
    go({ -139.5, -46 }, { -146, -45 }, { -149.4, -45 }, { -154, -42.3 }, { -158.5, -39.5 }, { -163.4, -39.5 })
    go({ -170, -44.6 }, { -178.8, -46 }, { -186.5, -46 }, { -189, -44.9 }, { -199.3, -46 }, { -203, -43.4 })
    go({ -207.5, -46 }, { -213.5, -44.9 }, { -220.5, -49 }, { -221.8, -52 }, { -221.8, -58 }, { -213, -56.9 })
    go({ -208.6, -58 }, { -204, -55 }, { -199.6, -58 }, { -194, -56.9 }, { -186, -64 }, { -186, -70 })
    go({ -194, -68.9 }, { -199.5, -70 }, { -208.5, -69 })
    assert(has("dash"))
    go({ -219.5, -70 })
    enter("street")
end

---From the quay to the cave.
function chapters.flicker()
    go({ -119, 0 }, { -119, 3 }, { -119, 6.2 }, { -114, 0 }, { -102, 0 }, { -78.8, 0 }, { -62, -0.2 })
    go({ -58.3, -2.6 }, { -58.3, -20 }, { -57.7, -34 }, { -57.7, -48 }, { -44.8, -48 }, { -41.5, -48 })
    pilot.press_up()
    go({ -37.6, -48 }, { -27.5, -43.5 }, { -19, -44.7 }, { -10.6, -47 }, { 6, -44 }, { 16.2, -44 }, { 23.4, -49.6 })
    go({ 28.6, -52.4 }, { 33, -49.6 }, { 38.5, -52.4 }, { 42, -49.6 }, { 46.4, -46.8 }, { 42.4, -44 })
    go({ 46.6, -41.2 }, { 41.6, -38.5 }, { 35, -38.5 }, { 28, -38.5 })
    assert(has("double_jump"))
    go({ 21, -33.3 }, { 16.5, -33.3 })
    enter("cave")
end

function chapters.back_to_town()
    go({ -78.8, 0 }, { -100, 0 })
end

function chapters.to_the_cave()
    go({ -102, 0 }, { -78.8, 0 }, { -62, -0.2 })
end

---From the cave over the heath, for the third relic, and home.
function chapters.updraft()
    go({ -61, -0.3 }, { -53, 2.1 }, { -38, 0 }, { -20, 0 }, { -4, 0 }, { 14.6, 1.5 }, { 20, 1 }, { 34, 1 }, { 39.4, 2 })
    go({ 44.6, 1 }, { 60, 1 }, { 66, 4 }, { 63, 7 }, { 67.5, 10 }, { 71, 10 }, { 88.5, 11.5 }, { 93.6, 12 })
    go({ 100, 12 }, { 104, 17.9 }, { 108, 13 }, { 122.6, 13 })
    pilot.wait_for("the crate to open the gate", function()
        return assert(itg.find("portcullis")).world_position.y > 15.4
    end, { move_x = 1 })
    go({ 134.5, 13 }, { 141.5, 13 })

    local cage = assert(itg.find("lift/cage"))
    pilot.wait_for("the lift to come down", function()
        return cage.position.y < 0.05 and cage.body.velocity.y < 0
    end)
    go({ 144.5, 13 })
    pilot.wait_for("the lift to go up", function()
        return cage.position.y > 7.95
    end)
    go({ 147, 21 }, { 151.3, 21 }, { 154, 21 })
    assert(has("glide"))
    enter("street")
end

---From the quay up the belfry, and out at the citadel's gate.
function chapters.bell()
    go({ -127.5, 0 }, { -100, 0 }, { -90.5, 0 }, { -90.5, 26 }, { -95.5, 26 }, { -106.5, 28.9 }, { -101, 31.8 })
    go({ -103, 37.4 }, { -110.2, 34.7 }, { -116, 34.7 }, { -113, 46 }, { -98.5, 46 })
    pilot.hold({}, 2)
    pilot.hold({ jump = 1 }, 45)
    assert(has("bell"))
    go({ -90.6, 46 })
    enter("gorge")
end

function chapters.beacon()
    go({ 161.5, 34 })
    pilot.press_up()
    go({ 171, 34 }, { 182, 35 }, { 196, 42 }, { 200.3, 42 }, { 215.5, 40 }, { 218.5, 40 }, { 231, 40 })
    pilot.fight(assert(itg.find("smother")))
    go({ 238.5, 40 })
    pilot.hold({}, 300)
    pilot.listen()
    pilot.hold({}, 120)
    assert(itg.state.won)
end

return chapters
