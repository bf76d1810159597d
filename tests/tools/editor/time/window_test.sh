#!/usr/bin/env bash
# In a real window: miss a jump, rewind, drag the ledge, and watch the same input make it.
source tests/support/shell.sh
start_display 640x360
export XDG_CONFIG_HOME=$work/config

game=$work/game
expect 0 "$integral" new "$game"

# The camera shows 30 pixels to a metre, so (3.5, -0.5), inside the ledge, is at pixel (425, 195).
cat >"$game/levels/main/sectors/main.json" <<'JSON'
{"format": 1, "nodes": {
  "0000000000000001": {"name": "camera", "position": [0, 0, 10], "camera": {"height": 12}},
  "0000000000000002": {"name": "bank", "brush": {"points": [[-8, -1], [-2, -1], [-2, 0], [-8, 0]]}},
  "0000000000000003": {"name": "ledge", "brush": {"points": [[2.5, -1], [40, -1], [40, 0], [2.5, 0]]}},
  "0000000000000004": {"name": "player", "position": [-2.5, 0.5], "box_collider": {},
                       "mover": {"plane": true, "gravity_scale": 3}, "script": {"file": "scripts/leaper.lua"}}}}
JSON
cat >"$game/scripts/leaper.lua" <<'LUA'
local leaper = {}
function leaper:update()
    local mover, place = self.node.mover, self.node.position
    if mover.grounded and itg.input.pressed("jump") then
        mover.velocity = { 5, 11, 0 }
    end

    local state = place.y < -3 and "fell" or mover.grounded and (place.x > 0 and "landed" or "ready") or self.state
    if state ~= self.state then
        print(state)
        mover.velocity, mover.gravity_scale = { 0, 0, 0 }, state == "fell" and 0 or 3
    end
    self.state = state
end
return leaper
LUA

title_is() { [[ $(xdotool getwindowname "$window") =~ $1 ]]; }
point_at() { xdotool mousemove --window "$window" "$1" "$2"; }

start_window "$integral" run "$game" --size 640x360
wait_until printed ready
point_at 320 100
xdotool key space
wait_until printed fell
xdotool key F1
wait_until title_is 'Integral editor$'

# Drag the playhead from the middle of the timeline to its start.
point_at 400 327
xdotool mousedown 1
point_at 10 327
xdotool mouseup 1

point_at 425 195
xdotool mousedown 1
point_at 365 195
wait_until title_is unsaved
xdotool mouseup 1
check not printed landed

xdotool key shift+p
wait_until printed landed
check test "$(grep -c fell "$work/out")" -eq 1
stop_game
check silent

# However short an error's message is, its offer to go back a second is in reach.
rm -r "$game/.integral" # or the unsaved drag would be offered back
cat >"$game/scripts/leaper.lua" <<'LUA'
return { update = function()
    if itg.tick() == 20 then print("on the way") end
    assert(itg.tick() < 70, "no")
end }
LUA
takes_the_offer() {
    point_at 225 109
    xdotool sleep 0.2 click 1 sleep 0.2 key p sleep 0.5
    (($(grep -c 'on the way' "$work/out") > 1))
}

start_window "$integral" run "$game" --size 640x360 --edit
wait_until complained 'leaper.lua:3: no'
wait_until takes_the_offer
stop_game
