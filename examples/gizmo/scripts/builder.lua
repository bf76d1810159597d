-- Click a prop, or Shift+click several, and drag the gizmo. G, R and S choose its mode; Ctrl snaps; Escape cancels.
local builder = {}

function builder:say(text)
    self.node:find("status").text.text = text
end

function builder:update()
    local gizmo = self.node.gizmo
    gizmo.snap = itg.input.down("snap")
    for _, mode in ipairs { "translate", "rotate", "scale" } do
        if itg.input.pressed(mode) then
            gizmo.mode = mode
        end
    end

    if itg.input.pressed("grab") and not gizmo:has_pointer() then
        local nodes = itg.input.down("add") and gizmo:selected() or {}
        local hit = itg.raycast(itg.screen_ray(itg.input.pointer()))
        nodes[#nodes + 1] = hit and hit.node
        gizmo:select(nodes)
    end
end

function builder:gizmo_start(prop)
    self:say("Holding the " .. prop.name)
end

function builder:gizmo_change(prop)
    self:say(("The %s is %.1f m up"):format(prop.name, prop.world_position.y))
end

function builder:gizmo_finish()
    self:say(self.node.gizmo.cancelled and "Cancelled" or "Placed")
end

return builder
