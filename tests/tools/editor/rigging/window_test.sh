#!/usr/bin/env bash
# From a picture to a looping walk in a real window, with the mouse alone, while the game runs.
source tests/support/shell.sh
start_display 1280x720
export XDG_CONFIG_HOME=$work/config

game=$work/game
mkdir -p "$game"/{art,scripts,levels/main/sectors}
cp examples/rigging/game.json "$game"
cp examples/rigging/levels/main/level.json "$game/levels/main"
cp examples/rigging/art/strider.png "$game/art"
cat >"$game/levels/main/sectors/main.json" <<'JSON'
{"format": 1, "rooms": {"main": {}}, "nodes": {
  "0000000000000001": {"name": "camera", "position": [0, 0, 10], "camera": {"height": 6}, "script": {"file": "scripts/probe.lua"}}}}
JSON
cat >"$game/scripts/probe.lua" <<'LUA'
local probe = { ticks = 0 }
function probe:update()
    self.ticks = self.ticks + 1
    print("tick " .. self.ticks)
    for _, side in ipairs({ "left", "right" }) do
        local knee = itg.find(side .. " leg 2")
        if knee and knee.angle > 30 then print(side .. " knee bent") end
    end
end
return probe
LUA

# Ten ticks are more than one frame runs, so the editor has drawn its answer.
ticks() { grep -c '^tick' "$work/out"; }
has_ticked() { (($(ticks) > $1)); }
settle() { wait_until has_ticked $(($(ticks) + 10)); }
click() {
    xdotool mousemove --window "$window" "$1" "$2" click "${3:-1}"
    settle
}
drag() {
    xdotool mousemove --window "$window" "$1" "$2" mousedown 1 mousemove --window "$window" "$3" "$4" mouseup 1
    settle
}

# leg MENU_Y X: from the hips, a chain named by that item of the menu, with a knee that bends back.
leg() {
    click 560 330
    click 610 58
    click 600 "$1"
    click "$2" 375
    click $(($2 - 12)) 442
    click $(($2 + 6)) 522
    click 800 400 3
}

start_window "$integral" run "$game" --edit --size 1280x720
settle

# The Rig tool; Picture, and the only one; Bones.
click 234 451
click 600 58
click 640 122
click 394 58
click 560 330
click 800 400 3
leg 159 530
leg 182 597

# Pose binds the mesh and opens the panel. A new clip, walk; a foot lifted at frame 7; mirror; save.
click 520 58
click 345 472
click 360 555
click 329 501
drag 621 363 612 325
wait_until printed 'right knee bent'
check not printed 'left knee bent'
click 599 472
wait_until printed 'left knee bent'
click 1234 17

wait_until test -f "$game/clips/strider-walk.clip.json"
stop_game
check silent
check grep -q '"weights"' "$game/levels/main/sectors/main.json"
expect 0 "$integral" check "$game"
