#!/usr/bin/env bash
# The drawer in a real window: a screenshot is what the window shows, and an error is mended without leaving it.
source tests/support/shell.sh
start_display 640x360
export XDG_CONFIG_HOME=$work/config

game=$work/game
expect 0 "$integral" new "$game"
cat >"$game/levels/main/sectors/main.json" <<'JSON'
{"format": 1, "rooms": {"main": {}}, "nodes": {
  "0000000000000001": {"name": "camera", "position": [0, 0, 10], "camera": {"height": 12}},
  "0000000000000002": {"name": "ledge", "brush": {"points": [[-4, -1], [2, -1], [2, 0], [-4, 0]]}},
  "0000000000000003": {"name": "probe", "script": {"file": "scripts/probe.lua"}}}}
JSON
cat >"$game/scripts/probe.lua" <<'LUA'
local probe = {}
function probe:start() print("begun") end
function probe:update()
    if itg.input.pressed("jump") then self.jumped = true end
    if self.jumped then
        error("stuck")
        print("mended")
    end
end
return probe
LUA

captured() { cmp -s "$work/frame.png" "$game"/.integral/captures/*.png; }
# A press that comes before the script has reloaded is lost, as the game is still waiting.
jumps_mended() { printed mended || { xdotool key space && false; }; }

expect 0 "$integral" run "$game" --headless --ticks 1 --size 640x360 --screenshot "$work/frame.png"
start_window "$integral" run "$game" --size 640x360
wait_until printed begun
xdotool mousemove --window "$window" 320 100 key F12
wait_until captured

xdotool key space
wait_until complained 'probe.lua:6: stuck'
xdotool key F8 minus minus ctrl+s
wait_until grep -qF -- '--error("stuck")' "$game/scripts/probe.lua"
xdotool key F1
wait_until jumps_mended
stop_game
