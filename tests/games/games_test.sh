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
    check diff -rq --exclude=.integral "$game" "$work/copy"
done

expect 0 "$integral" test examples/rewind
check printed '^1 passed'
