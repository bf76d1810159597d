---A pyramid of crates and a wrecking ball on a joint. Space drops another crate.
---@class Bodies: itg.Behaviour
local scene = {}

---@param x number
---@param y number
local function crate(x, y)
    itg.spawn{ position = { x, y }, sprite = { size = 0.96, tint = { 0.8, 0.55, 0.3 } }, box_collider = {},
        body = { plane = true } }
end

function scene:start()
    itg.spawn{ brush = { points = { { -11, -2 }, { 11, -2 }, { 11, 0 }, { -11, 0 } }, color = { 0.3, 0.35, 0.4 } } }
    for row = 0, 4 do
        for column = 0, 4 - row do crate(1 + column * 1.05 + row * 0.525, 0.5 + row) end
    end
    self.ball = itg.spawn{ position = { -7, 9 }, sphere_collider = { radius = 0.8 }, body = { mass = 30, plane = true },
        hinge_joint = { anchor = { 7, 0 } } }
end

function scene:update()
    if itg.input.pressed("jump") then crate(math.random() * 8 - 4, 10) end
end

---@param canvas itg.Canvas
function scene:draw(canvas)
    canvas:line({ 0, 9 }, self.ball.position, { width = 3, color = { 0.6, 0.6, 0.65 } })
    canvas:circle(self.ball.position, 0.8, { color = { 0.6, 0.6, 0.65 } })
end

return scene
