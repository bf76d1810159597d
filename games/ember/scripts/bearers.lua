-- Finds the heroes, of whom there may be up to four.
local bearers = {}

---@param node itg.Node
---@return Bearer? hero if the node is one, and alive
function bearers.of(node)
    local hero = node.alive and node.player and node.behaviour
    return hero and (hero.health or 0) > 0 and hero or nil
end

---@param node itg.Node
---@param within number metres
---@return Bearer? hero the nearest that is alive
---@return itg.Vector way from the node to that one
function bearers.near(node, within)
    local nearest, way, here = nil, itg.vec(), node.world_position
    for _, player in ipairs(itg.places.players()) do
        local to = player.world_position - here
        if to:length() < within and bearers.of(player) then
            nearest, way, within = player.behaviour, to, to:length()
        end
    end
    return nearest, way
end

return bearers
