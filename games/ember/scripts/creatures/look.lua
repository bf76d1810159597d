-- Tells a creature's state machine how it moves, and leaves it lying limp for a moment when it dies.
---@class CreatureLook: itg.Behaviour
---@field opacity? number set once it is dead
local look = {}

local CLIP_SPEED = 1.8 -- metres a second, of the walk
local FADES_IN = 1.3 -- seconds

function look:update(dt)
    if self.opacity then
        self:fade(dt)
        return
    end

    local body = assert(self.node.parent)
    local animator, speed, heading = self.node.animator, math.abs(body.mover.velocity.x), body.behaviour.heading
    self.node.scale = { heading, 1, 1 }
    animator:set("speed", speed)
    animator:set("pace", speed / CLIP_SPEED * self.node.legs.cadence)
    animator:set("wary", body.behaviour.wary)
end

---It outlives its creature, so it moves up to be that one's sibling.
function look:collapse()
    self.node.parent, self.opacity = self.node.parent.parent, 1
    self.node.animator.speed = 1
    self.node:find("hips").ragdoll.active = true
end

function look:flinch()
    for _, part in ipairs(self.node:children()) do
        if part.fur then
            part.fur:ruffle(self.node.world_position + itg.vec(0, 0.7, 0), { 0, 3, 0 })
        end
    end
end

function look:fade(dt)
    self.opacity = self.opacity - dt / FADES_IN
    local alpha = math.max(0, math.min(1, 3 * self.opacity))
    for _, part in ipairs(self.node:children()) do
        if part.brush then
            part.brush.color = { 1, 1, 1, alpha }
        end
        if part.fur then
            local root, tip = part.fur.color, part.fur.tip_color
            part.fur.color, part.fur.tip_color = { root.r, root.g, root.b, alpha }, { tip.r, tip.g, tip.b, alpha }
        end
    end
    if self.opacity <= 0 then
        self.node:destroy()
    end
end

return look
