-- A rewind keeps the colliders that did not change. Whatever did change must be seen as it was.

local edits = {
    function(floor) floor.box_collider.friction = 0 end,
    function(floor) floor.box_collider.restitution = 1 end,
    function(floor) floor.box_collider.trigger = true end,
    function(floor) floor.box_collider.size = { 1, 1, 1 } end,
    function(floor) floor.box_collider.offset = { 0, -1 } end,
    function(floor) floor.sphere_collider = { radius = 3 } end,
    function(floor) floor.position = { 0, -3 } end,
    function(floor) floor.body = {} end,
    function(floor) floor:destroy() end,
}

for index, edit in ipairs(edits) do
    local floor = itg.spawn{ position = { 0, -0.5 }, box_collider = { size = { 20, 1, 20 } } }
    local crate = itg.spawn{ position = { 2, 1 }, box_collider = {}, body = { velocity = { 3, 0 } } }
    itg.step(32)
    local unedited = crate.position

    itg.rewind(29)
    edit(floor)
    itg.step(29)
    assert(crate.position ~= unedited, "edit " .. index .. " is felt")

    itg.rewind(30)
    itg.step(30)
    assert(crate.position == unedited, "edit " .. index .. " is taken back")
    crate:destroy()
    floor:destroy()
end
