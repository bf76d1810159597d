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
        itg.quit(7)
    elseif due("save") then
        itg.state.saved_at = itg.tick()
        itg.saves.save("race-slot")
    elseif due("load") then
        itg.state.saved_at = nil
        itg.saves.load("race-slot")
    elseif due("fail") then
        error("the judge fails")
    end
end

function judge:saving()
    print("saving")
end

function judge:game_loaded()
    print("loaded what was saved at " .. itg.state.saved_at)
end

return judge
