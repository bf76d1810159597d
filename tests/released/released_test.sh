#!/usr/bin/env bash
# The game, the save slot and the replay of the first formats open, whole. Their files never change.
source tests/support/shell.sh

cp -r tests/released/1/. "$work"
game=$work/game
export XDG_DATA_HOME=$work/data

expect 0 "$integral" check "$game"
check silent
for level in map model; do
    expect 0 "$integral" run "$game" --level "$level" --headless --ticks 2 --size 32x18 --screenshot "$work/level.png"
    check silent
done

expect 0 "$integral" run "$game" --headless --replay "$work/play.replay"
check printed '^walked 120 steps to -6\.1875'
check silent

cat >"$work/load.lua" <<'LUA'
itg.step(1)
assert(itg.find("statue/hip/knee") and itg.find("flag").animator and not itg.progress.has("wings"))
assert(itg.saves.load("first"))
itg.step(2)

local hero, bag = itg.find("player"), itg.state.bag
assert(hero.position.x == 3 and hero.behaviour.steps == 48 and hero.behaviour.speed == 4)
assert(bag.keys == 3 and bag.at == itg.vec(1.5, 2.25) and bag.name == "größe")
assert(itg.progress.has("wings"))
LUA
expect 0 "$integral" script "$work/load.lua" "$game"
