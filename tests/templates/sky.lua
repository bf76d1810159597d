-- The 2D template's sky fills the view at its tallest, when it frames players who are far apart.
local top = -math.huge
for _, vertex in ipairs(assert(itg.find("sky/gradient")).brush.mesh.vertices) do
    top = math.max(top, vertex.position[2])
end
assert(top >= assert(itg.camera()).camera.max_height / 2)
