#!/usr/bin/env bash
# The loop in a real window, on an X server with no window manager.
source tests/support/shell.sh
start_display 640x480

game=$work/game
expect 0 "$integral" new "$game"

expect 0 "$integral" run "$game" --headless --ticks 30 --monkey 3 --hash
headless=$(<"$work/out")
expect 0 "$integral" run "$game" --size 320x240 --ticks 30 --monkey 3 --hash
check test "$(<"$work/out")" = "$headless"
check silent

# More than the device has is no error.
cp -r "$game" "$work/greedy"
echo '{"format": 1, "fullscreen": true, "multisampling": 16, "window": [9000, 9000]}' >"$work/greedy/game.json"
expect 0 "$player" "$work/greedy" --ticks 2
check silent

# behave CODE: replaces the hero's script in one step, with CODE on line 4.
behave() {
    cat >"$work/hero.lua" <<LUA
local hero = {}
function hero:begin() self.taps = 0 print("begun") end
function hero:update()
    $1
    if itg.input.pressed("jump") then self.taps = self.taps + 1 print("tap " .. self.taps) end
end
function hero:activated() print("activated") end
function hero:deactivated() print("deactivated") end
return hero
LUA
    mv "$work/hero.lua" "$game/scripts/hero.lua"
}

# With no menus, Escape does not pause.
echo '{"format": 1}' >"$game/game.json"
behave ''
start_window "$integral" run "$game" --size 320x240
wait_until printed begun

# Taps shorter than a frame all arrive, and no key quits.
xdotool key --delay 10 Escape space space space
wait_until printed 'tap 3'

# An error pauses the game, and saving a fix resumes it with its state.
behave 'local _ = self.nothing.here'
wait_until complained 'scripts/hero.lua:4: '
behave 'print("mended")'
wait_until printed mended
xdotool key space
wait_until printed 'tap 4'

behave 'local size = itg.screen_size() print("screen " .. math.floor(size.x) .. "x" .. math.floor(size.y))'
xdotool windowsize "$window" 480 180
wait_until printed '^screen 1920x720$'

# Another window takes the focus, and gives it back.
behave ''
"$player" "$game" --size 64x64 --ticks 10 >/dev/null
wait_until printed '^deactivated$'
xdotool windowfocus "$window"
wait_until printed '^activated$'

# Minimised, and brought back.
xdotool windowunmap --sync "$window"
xdotool windowmap --sync "$window" windowfocus "$window"
behave 'local size = itg.screen_size() print("back at " .. math.floor(size.x) .. "x" .. math.floor(size.y))'
wait_until printed '^back at 1920x720$'

stop_game
check not printed 'tap 5'
