-- Draws ropes, for the bridge and the lift.
local rope = {}

local TWIST = 0.625 -- metres in one copy of the art

---A taut rope. Its twists are counted from `from`, so it seems to run when that end moves.
---@param canvas itg.Canvas
---@param from itg.Vector
---@param to itg.Vector
---@param thickness number
function rope.draw(canvas, from, to, thickness)
    local length, angle = from:distance(to), (to - from):angle()
    for done = 0, length, TWIST do
        canvas:sprite("art/rope.png", from:towards(to, done), {
            size = { math.min(TWIST, length - done) + 0.01, thickness },
            origin = { 0, 0.5 },
            angle = angle,
        })
    end
end

return rope
