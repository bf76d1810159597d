-- What the hero has done, by the node that it was done to. `persistent` lasts while a level is played, but these are in
-- itg.state, so they outlast a trip to another level.
local deeds = {}

---@param node itg.Node
function deeds.record(node)
    if node.id then
        itg.state.deeds = itg.state.deeds or {}
        itg.state.deeds[node.id] = true
    end
end

---@param node itg.Node
function deeds.done(node)
    return itg.state.deeds ~= nil and itg.state.deeds[node.id] == true
end

return deeds
