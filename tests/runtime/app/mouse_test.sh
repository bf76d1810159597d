#!/usr/bin/env bash
# Mouse look in a real window: the capture, and what lets go of it.
source tests/support/shell.sh
start_display 640x480

game=$work/game
expect 0 "$integral" new "$game"
cat >"$game/scripts/hero.lua" <<'LUA'
local hero = {}
function hero:begin() itg.camera().camera.captures_mouse = true self.x, self.taps = 0, 0 end
function hero:update(dt)
    self.x = self.x + itg.input.value("look_x") * dt * 1000
    if itg.tick() == 30 then print("begun") end
    if itg.input.pressed("jump") then
        self.taps = self.taps + 1
        print(("tap %d: %s"):format(self.taps, self.x > 700 and "far" or math.abs(self.x) < 1 and "still" or "near"))
        self.x = 0
    end
end
return hero
LUA

# sweep N: moves the mouse farther than the display is wide, and asks how far the game saw it go.
sweep() {
    for _ in {1..10}; do xdotool mousemove_relative 90 0 sleep 0.05; done
    xdotool sleep 0.3 key space
    wait_until printed "^tap $1"
}

start_window "$integral" run "$game" --size 320x240
xdotool mousemove --window "$window" 100 100 windowfocus "$window"
wait_until printed begun
sweep 1
check printed 'tap 1: far'

# The pause menu lets go, and the game takes the mouse back as that shuts.
xdotool key Escape sleep 0.5
for _ in {1..10}; do xdotool mousemove_relative 90 0 sleep 0.05; done
xdotool getmouselocation | check grep -q '^x:639 '
xdotool mousemove --window "$window" 10 10 key Escape sleep 0.5
sweep 2
check printed 'tap 2: far'
stop_game

# With no menus, Escape lets go until a click.
echo '{"format": 1}' >"$game/game.json"
start_window "$integral" run "$game" --size 320x240
xdotool mousemove --window "$window" 100 100 windowfocus "$window"
wait_until printed begun
xdotool key Escape sleep 0.5
sweep 1
check printed 'tap 1: still'

xdotool mousemove --window "$window" 100 100 click 1 sleep 0.5
sweep 2
check printed 'tap 2: far'
stop_game
