-- Tells who is playing, and does what the launch parameters ask at the ticks that they give.
local judge = {}

local function due(name)
    return tonumber(itg.parameter(name) or "") == itg.tick()
end

function judge:update()
    local playing = ""
    for player = 1, 4 do
        playing = playing .. (itg.input.joined(player) and player or "-")
    end
    if playing ~= self.playing then
        self.playing = playing
        print("playing " .. playing)
    end

    if due("quit") then
        itg.quit()
    elseif due("fail") then
        error("the judge fails")
    end
end

return judge
