-- Each of the five vessels can be had, by the ability that it waits for.
local pilot = require("tests.support.pilot")
local walker = require("tests.support.walker")
local go = pilot.go

local function found(count)
    assert(itg.state.vessels == count and walker.body().behaviour.most_health == 4 + count, "vessel " .. count)
end

local function appear(x, y)
    pilot.hold({})
    walker.appear(x, y)
    walker.clear_creatures()
    pilot.hold({})
end

appear(-62, -20)
go({ -66.5, -23 }, { -76.5, -23 })
found(1)

itg.progress.grant("dash")
appear(-158.5, -39.5)
go({ -152.5, -36.8 }, { -146, -36 }, { -139, -36 }, { -127.8, -36 })
found(2)

itg.progress.grant("double_jump")
appear(-28.4, -43.5)
go({ -37.5, -39.4 })
found(3)

itg.progress.grant("glide")
appear(-58, -2.6)
pilot.hold({ jump = 1 }, 120)
found(4)

appear(50.5, 9)
go({ 55, 30 }, { 63, 33 }, { 68, 37 }, { 61, 40.5 }, { 52.6, 44 })
found(5)
