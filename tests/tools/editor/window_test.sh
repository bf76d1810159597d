#!/usr/bin/env bash
# The editor in a real window: play, F1, drag a ledge's corner, undo, save, restart, and come back from a kill.
source tests/support/shell.sh
start_display 640x360
export XDG_CONFIG_HOME=$work/config

game=$work/game
sector=$game/levels/main/sectors/main.json
expect 0 "$integral" new "$game"

# The camera shows 30 pixels to a metre, so the ledge's top right corner, at (2, 0), is at pixel (380, 180).
cat >"$sector" <<'JSON'
{"format": 1, "rooms": {"main": {}}, "nodes": {
  "0000000000000001": {"name": "camera", "position": [0, 0, 10], "camera": {"height": 12}},
  "0000000000000002": {"name": "ledge", "brush": {"points": [[-4, -1], [2, -1], [2, 0], [-4, 0]]}},
  "0000000000000003": {"name": "probe", "position": [-3, 4], "script": {"file": "scripts/probe.lua"}}}}
JSON
cat >"$game/scripts/probe.lua" <<'LUA'
local probe = {}
function probe:start() self.jumps = 0 end
function probe:update()
    local height = string.format("height %.2f", math.abs(itg.raycast({ -1, 9, 0 }, { 0, -1, 0 }, 20).point.y))
    if height ~= self.height then print(height) end
    self.height = height
    if itg.input.pressed("jump") then self.jumps = self.jumps + 1 print("jump " .. self.jumps) end
end
return probe
LUA

title_is() { [[ $(xdotool getwindowname "$window") =~ $1 ]]; }
height_is() { [[ $(grep '^height' "$work/out" | tail -n 1) == "height $1" ]]; }
point_at() { xdotool mousemove --window "$window" "$1" "$2"; }

play() {
    start_window "$integral" run "$game" --size 640x360
    wait_until height_is "$1"
    point_at 320 100
    xdotool key space
    wait_until printed 'jump 1'
    xdotool key F1
    wait_until title_is 'main - Integral editor$'
}

# Collision follows before the button comes up, and the game still hears its keys.
play 0.00
point_at 380 180
xdotool mousedown 1
point_at 380 120
wait_until height_is 1.00
xdotool mouseup 1 key space
wait_until printed 'jump 2'
wait_until title_is unsaved

xdotool key ctrl+z
wait_until height_is 0.00
wait_until not title_is unsaved
xdotool key ctrl+shift+z
wait_until height_is 1.00
check not grep -qF '[2, 2]' "$sector"

xdotool key g ctrl+s
wait_until grep -qF '[2, 2]' "$sector"
xdotool key F1
wait_until not title_is editor
stop_game
check silent
check grep -qF '"grid": false' "$XDG_CONFIG_HOME/integral/editor.json"

# It is there next time. An edit that is never saved outlives a kill, but only comes back when asked for.
play 1.00
point_at 380 120
xdotool mousedown 1
point_at 380 60
xdotool mouseup 1 key space
wait_until printed 'jump 2'
wait_until height_is 2.00
kill -KILL "$game_process"
expect_exit 137

play 1.00
xdotool key Return
wait_until height_is 2.00

# Quitting asks first, and Enter saves.
xdotool key ctrl+q Return
expect_exit 0
check grep -qF '[2, 4]' "$sector"
