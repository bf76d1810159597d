-- Shows a player their own controls.
local hud = {}

function hud:start()
    local player = self.node.parent.widget.player
    local hints = "{input:move_x:%d}{input:move_y:%d} Walk   {input:stomp:%d} Stomp"
    self.node.label.text = hints:format(player, player, player)
end

return hud
