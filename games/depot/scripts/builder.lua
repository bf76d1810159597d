-- Build mode. It frees the mouse, puts props in front of the player, and hands the chosen one to this node's gizmo.

---@class DepotBuilder: itg.Behaviour
---@field building boolean
---@field props_node itg.Node the parent of all that has been built
local builder = {}

-- Each prop's action, its prefab, and the height of its node above the ground.
local PROPS = {
    { "place_crate", "prefabs/crate.json", 0.55 },
    { "place_barrier", "prefabs/barrier.json", 0 },
    { "place_lamp", "prefabs/work-light.json", 0 },
}
local NEXT_MODE = { translate = "rotate", rotate = "scale", scale = "translate" }
local REACH, MOST_PROPS = 3.5, 40

function builder:start()
    self.building = false
    self.props_node = itg.spawn({ name = "built" })
end

---A loose prop hangs still while it is chosen.
---@param prop? itg.Node
function builder:choose(prop)
    local last = self.node.gizmo:selected()[1]
    if last and last.body then
        last.body.kinematic = false
    end
    if prop and prop.body then
        prop:add("body", { kinematic = true, velocity = { 0, 0, 0 }, angular_velocity = { 0, 0, 0 } })
    end
    self.node.gizmo:select(prop)
end

---Stands it on the ground ahead, short of any wall.
function builder:place(prefab, height)
    local player = assert(itg.find("player"))
    local ahead, from = player.rotation * itg.vec(0, 0, -1), player.world_position + itg.vec(0, 1, 0)
    local wall = itg.shapecast({ position = from, radius = 0.6 }, ahead, REACH, { ignore = player })
    local distance = wall and wall.distance or REACH
    local ground = itg.raycast(from + ahead * distance, { 0, -1, 0 }, 10, { ignore = player })

    if not ground or distance < 1 then
        itg.broadcast("announce", "There is no room for it there.")
    elseif #self.props_node:children() >= MOST_PROPS then
        itg.broadcast("announce", "The stores are empty. Scrap something first.")
    else
        local position = ground.point + itg.vec(0, height, 0)
        local prop = itg.spawn({ prefab = prefab, parent = self.props_node, position = position })
        prop.rotation = player.rotation
        self:choose(prop)
        itg.play_sound("sounds/land.wav", { at = prop })
    end
end

function builder:prop_under_pointer()
    local hit = itg.raycast(itg.screen_ray(itg.input.pointer()))
    local node = hit and hit.node
    while node and node.parent ~= self.props_node do
        node = node.parent
    end
    return node
end

function builder:build()
    local gizmo = self.node.gizmo
    gizmo.snap = itg.input.down("snap")
    if itg.input.pressed("tool") then
        gizmo.mode = NEXT_MODE[gizmo.mode]
    end
    if itg.input.pressed("grab") and not gizmo:has_pointer() then
        self:choose(self:prop_under_pointer())
    end

    local chosen = gizmo:selected()[1]
    if chosen and itg.input.pressed("scrap") then
        self:choose(nil)
        chosen:destroy()
    end
    for _, prop in ipairs(PROPS) do
        if itg.input.pressed(prop[1]) then
            self:place(prop[2], prop[3])
        end
    end
end

function builder:update()
    if itg.input.pressed("build") then
        self.building = not self.building
        self:choose(nil)
    end
    if self.building then
        self:build()
    end

    local eye = assert(itg.find("player/eye"))
    eye.camera.captures_mouse = not self.building or itg.input.down("peer")
end

return builder
