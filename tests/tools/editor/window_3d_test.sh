#!/usr/bin/env bash
# The editor in 3D, in a real window: block out two rooms with a doorway, stairs and a ramp, place a prop, lift it with
# the gizmo, save, and walk what was saved.
source tests/support/shell.sh
start_display 960x540
export XDG_CONFIG_HOME=$work/config
mkdir -p "$XDG_CONFIG_HOME/integral"
echo '{"format": 1, "outliner": false, "inspector": false}' >"$XDG_CONFIG_HOME/integral/editor.json"

game=$work/game
sector=$game/levels/main/sectors/main.json
expect 0 "$integral" new "$game"

# The camera looks down at 45 degrees, from 14 m up and 14 m back.
cat >"$sector" <<'JSON'
{"format": 1, "rooms": {"main": {}}, "nodes": {
  "0000000000000001": {"name": "camera", "position": [0, 14, 14], "rotation": [-0.3826834, 0, 0, 0.9238795],
                       "camera": {"fov": 50}}}}
JSON

title_is() { [[ $(xdotool getwindowname "$window") =~ $1 ]]; }

# point_at X Y Z
point_at() {
    local pixel
    read -ra pixel < <(awk -v x="$1" -v y="$2" -v z="$3" 'BEGIN {
        zoom = 579.02 / ((28 - y - z) * sqrt(0.5))
        printf "%.0f %.0f\n", 480 + x * zoom, 270 - (y - z) * sqrt(0.5) * zoom }')
    xdotool mousemove --window "$window" "${pixel[@]}"
}

# drag X Y Z X Y Z
drag() {
    point_at "$1" "$2" "$3"
    xdotool mousedown 1
    point_at "$4" "$5" "$6"
    xdotool mouseup 1
}

start_window "$integral" run "$game" --size 960x540 --edit
wait_until title_is 'Integral editor$'
point_at 0 0 0
xdotool key p shift+b
drag -9 0 -6 -2 0 5
drag 8 0 -6 -2 0 5
xdotool key 4
point_at -1.875 1 0
xdotool click 1
xdotool key 5
drag 7.5 0 -5.5 4 0 -2
xdotool key 7
drag 1 0 -5 4 0 -3
xdotool key 6
drag 5 0 1.5 7 0 -2

# The sphere follows the mouse to the platform. Its green arrow, and a typed 1, lift it.
point_at -5 0 0
xdotool key ctrl+p
xdotool type 'Add a sphere'
xdotool key Return
point_at 5 1 -5
xdotool click 1
point_at 5 4.5 -5
xdotool mousedown 1
point_at 5 5 -5
xdotool key 1 Return mouseup 1 key ctrl+s
wait_until grep -qF '"sphere"' "$sector"
stop_game
check silent

cat >"$work/walk.lua" <<'LUA'
local function walk(from, velocity, ticks)
    local walker = itg.spawn { position = from, mover = {}, capsule_collider = { radius = 0.35, height = 1.8 } }
    for _ = 1, ticks do
        walker.mover.velocity = { velocity[1], walker.mover.velocity.y, velocity[2] }
        itg.step()
    end
    local place = walker.position
    walker:destroy()
    return ("%.1f %.1f %.1f"):format(place.x, place.y - 0.9 + 0.001, place.z)
end

print("doorway " .. walk({ -5, 1, 0.2 }, { 3, 0 }, 120))
print("wall " .. walk({ -5, 1, 3 }, { 3, 0 }, 120))
print("stairs " .. walk({ 0, 1, -3.8 }, { 3, 0 }, 200))
print("ramp " .. walk({ 6.5, 1, 3 }, { 0, -3 }, 150))
local ball = itg.find("sphere").position
print(("sphere %g %g %g"):format(ball.x, ball.y, ball.z))
LUA
expect 0 "$integral" script "$work/walk.lua" "$game"
check printed '^doorway 1.0 0.0 0.2$'
check printed '^wall -2.5 0.0 3.0$'
check printed '^stairs 7.5 1.0 -3.8$'
check printed '^ramp 6.5 1.0 -4'
check printed '^sphere 5 2.5 -5$'
