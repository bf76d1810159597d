-- A character that was traced, rigged and animated in the editor. Its machine walks whenever `speed` is above 0.1.
local strider = {}

function strider:update(dt)
  local way = itg.input.value("move_x")
  self.node.animator:set("speed", math.abs(way))
  if way ~= 0 then
    self.node.scale = { way < 0 and -1 or 1, 1, 1 }
    self.node.position = self.node.position + { way * 1.7 * dt, 0, 0 }
  end
end

return strider
