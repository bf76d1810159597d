#!/usr/bin/env bash
# Replays in a real window: no drift at any speed, and the key that writes a bug report.
source tests/support/shell.sh
start_display 320x180

game=$work/game
cp -r templates/2d "$game"

# "Normal speed" is a minute for 3,600 ticks, so it is made shorter by a faster tick rather than by fewer of them.
sed -i 's/"format": 1,/& "tick_rate": 600,/' "$game/game.json"
expect 0 "$integral" run "$game" --headless --ticks 3600 --monkey 2 --record "$work/a.replay" --hashes "$work/recorded"
for manner in --speed=1 --speed=16 --headless; do
    expect 0 "$integral" run "$game" --replay "$work/a.replay" --size 160x90 "$manner" --hashes "$work/played"
    check cmp "$work/recorded" "$work/played"
done

# Real keys, a window's own size and a reloaded script all come back with no window.
cp templates/2d/game.json "$game"
sed -i 's/^function hero:update(dt)/& if itg.input.pressed("jump") then print("jump", self.run_speed) end/' \
    "$game/scripts/hero.lua"
start_window "$integral" run "$game" --size 200x90 --hashes "$work/recorded"
xdotool mousemove --window "$window" 50 40 keydown Right key space
wait_until printed 'jump.8'
sed -i 's/run_speed = 8.0/run_speed = 3.25/' "$game/scripts/hero.lua"
jumps_slowly() { xdotool key space && printed 'jump.3.25'; }
wait_until jumps_slowly
xdotool keyup Right key F10
wait_until complained 'A replay of this is in'
stop_game

expect 0 "$integral" run "$game" --headless --replay "$game"/.integral/reports/report-*.replay --hashes "$work/played"
check silent
check printed 'jump.8'
check printed 'jump.3.25'
check cmp "$work/played" <(head -n "$(wc -l <"$work/played")" "$work/recorded")

# The key can be another.
sed -i 's/"format": 1,/& "actions": {"move_x": [], "move_y": [], "jump": [], "bug_report": ["key:b"]},/' "$game/game.json"
start_window "$integral" run "$game" --size 160x90
xdotool mousemove --window "$window" 50 40 key b
wait_until complained 'A replay of this is in'
stop_game
