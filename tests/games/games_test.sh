#!/usr/bin/env bash
# Every game that ships passes its own tests, survives random play, and is stored as the editor would store it.
source tests/support/shell.sh

cat >"$work/touch.lua" <<'LUA'
local hero = itg.find("player")
itg.edit.set(hero, "name", "someone else")
itg.edit.save()
itg.edit.set(hero, "name", "player")
itg.edit.save()
LUA

for game in games/* templates/2d templates/3d; do
    expect 0 "$integral" test "$game"
    check not printed '^0 passed'

    expect 0 "$integral" run "$game" --headless --ticks 1500 --monkey 1 --size 320x180 --screenshot "$work/end.png"
    check silent

    rm -rf "$work/copy"
    cp -r "$game" "$work/copy"
    expect 0 "$integral" script "$work/touch.lua" "$work/copy"
    for file in "$work"/copy/levels/*/sectors/*.json "$work"/copy/prefabs/*.json; do
        [[ ! -f $file ]] || expect 0 "$integral" merge "$file" "$file" "$file"
    done
    check diff -rq --exclude=.integral "$game" "$work/copy"
done

for example in combat rewind; do
    expect 0 "$integral" test "examples/$example"
    check printed '^1 passed'
done

# A script's play is recorded, unless it cheats.
echo 'itg.input.set(1, "move_x", 1) itg.step(90)' >"$work/play.lua"
expect 0 "$integral" script "$work/play.lua" examples/combat --record "$work/play.replay"
expect 0 "$integral" run examples/combat --headless --replay "$work/play.replay" --hash
check printed '^tick 90 '
echo 'itg.find("player").position = { 0, 5 } itg.step(1)' >>"$work/play.lua"
expect 1 "$integral" script "$work/play.lua" examples/combat --record "$work/cheat.replay"
check complained 'wrote to the game before tick 90'
check test ! -e "$work/cheat.replay"
