-- A furry two-legged thing with no clips. It paces over a slope and stairs; Space makes it go limp, and get up again.
---@class Strider: itg.Behaviour
---@field rig itg.Node
---@field hips itg.Node
---@field heading number
local strider = {}

local COLOR = { 0.9, 0.6, 0.3 }

---A bone that is drawn as a bar, as far as (x, y).
local function bar(parent, position, x, y)
    local outline = { { 0.03, 0.03 }, { -0.03, -0.03 }, { x - 0.03, y - 0.03 }, { x + 0.03, y + 0.03 } }
    return itg.spawn({ parent = parent, position = position,
        brush = { points = outline, color = COLOR, solid = false } })
end

function strider:start()
    self.heading = 1
    self.rig = itg.spawn({ parent = self.node, legs = { gait = "procedural", plane = true } })
    self.hips = itg.spawn({ parent = self.rig, position = { 0, 0.9 }, ragdoll = { plane = true, radius = 0.05 } })
    for _ = 1, 2 do
        local shin = bar(bar(self.hips, { 0, 0 }, -0.15, -0.42), { -0.15, -0.42 }, 0.15, -0.42)
        local foot = bar(shin, { 0.15, -0.42 }, 0.2, -0.03)
        foot:add("foot", { heel = { -0.03, -0.06 }, toe = { 0.2, -0.06 } })
    end

    local tail = bar(self.hips, { -0.2, 0.2 }, -0.2, 0.05)
    tail:add("spring_bone", { plane = true, frequency = 3 })
    for _ = 1, 4 do
        tail = bar(tail, { -0.2, 0.05 }, -0.2, 0.05)
    end

    local body = { { -0.3, 0.1 }, { 0, -0.05 }, { 0.35, 0.2 }, { 0.2, 0.45 }, { -0.2, 0.4 } }
    itg.spawn({ parent = self.hips, position = { 0, 0, 0.1 }, brush = { points = body, color = COLOR, solid = false },
        fur = {} })
end

function strider:update()
    local mover, ragdoll = self.node.mover, self.hips.ragdoll
    if itg.input.pressed("jump") then
        ragdoll.active = not ragdoll.active
    end
    if self.node.position.x * self.heading > 5 then
        self.heading = -self.heading
        self.rig.scale = { self.heading, 1, 1 }
    end
    mover.velocity = { ragdoll.active and 0 or 1.4 * self.heading, mover.velocity.y, 0 }
end

return strider
