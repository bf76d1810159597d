-- A skinned brush whose machine blends two clips by `alarm`, and adds a third on top when `lash` is triggered.
local tentacle = {}

function tentacle:update(dt)
  local animator = self.node.animator
  local alarm = animator:get("alarm")
  animator:set("alarm", alarm + (math.abs(itg.input.value("move_x")) - alarm) * 4 * dt)
  if itg.input.pressed("jump") then
    animator:trigger("lash")
  end
end

-- An event of the clip "lash". The sparks are born on the posed mesh.
function tentacle:crack()
  itg.find("tentacle/body").particles:emit(60)
end

return tentacle
