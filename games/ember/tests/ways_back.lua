-- Whoever turns back just short of a relic can climb out with no abilities.
local pilot = require("tests.support.pilot")
local walker = require("tests.support.walker")
local go = pilot.go

local function appear(x, y)
    pilot.hold({})
    walker.appear(x, y)
    walker.clear_creatures()
end

appear(-191, -70)
go({ -188.5, -67 }, { -186.5, -64 }, { -188.5, -61 }, { -191.5, -58 })
appear(-218, -58)
go({ -219.5, -55 }, { -221.5, -52 }, { -219.5, -49 }, { -216.5, -46 })
appear(-177, -46)
go({ -170, -44.6 }, { -165.4, -42 }, { -160, -39.5 }, { -147, -45 }, { -139.5, -46 }, { -132, -46 })

appear(26.5, -52.4)
go({ 23.3, -49.6 }, { 19.8, -46.8 }, { 16, -44 }, { 6, -44 }, { -12, -47 }, { -28, -43.5 }, { -39, -48 })
appear(-52, -48)
go({ -56, -45.3 })
for step = 0, 11 do
    go({ step % 2 == 0 and -60 or -55.2, -42.4 + 2.8 * step })
end
go({ -58, -8.6 }, { -58, -5.6 }, { -58, -2.6 }, { -61.5, -0.3 })
assert(#itg.progress.held() == 0)
