#!/usr/bin/env bash
# `integral import`, `inspect` and `render`, as a user runs them.
source tests/support/shell.sh

mkdir "$work/тест 1"
map="$work/тест 1/größe.tmx"
cat >"$map" <<'MAP'
<map version="1.10" orientation="orthogonal" width="40" height="10" tilewidth="16" tileheight="16">
 <objectgroup id="1" name="Walls">
  <object id="1" x="0" y="128" width="640" height="32"/>
  <object id="2" name="Player" x="48" y="128"><point/></object>
 </objectgroup>
</map>
MAP

expect 0 "$integral" inspect "$map"
check printed '"objects": 2'
check printed '"size": \[640, 160\]'
expect 0 "$integral" render "$map" "$work/map.png"
check test -s "$work/map.png"

expect 0 "$integral" new "$work/game"
cp -r "$work/game" "$work/before"
head -c 200 "$map" >"$work/cut.tmx"
expect 1 "$integral" import "$work/cut.tmx" "$work/game" --start
check complained 'cut.tmx:[0-9]+:[0-9]+: the file ends too soon'
expect 1 "$integral" import "$work/map.png" "$work/game"
check complained 'map.png: this kind of file cannot be imported'
expect 2 "$integral" import "$map"
check diff -r "$work/game" "$work/before"

# walks X Y: the hero begins on the ground at that place, and can run and jump.
walks() {
    cat >"$work/play.lua" <<LUA
local hero = itg.find("player")
assert(hero.mover and math.abs(hero.position.x - $1) < 0.001, "the hero is not at the marker")
itg.step(30)
assert(hero.mover.grounded and math.abs(hero.position.y - 0.75 - $2) < 0.02, "the hero is not on the ground")
itg.input.set(1, "move_x", 1)
itg.step(30)
assert(hero.position.x > $1 + 1, "the hero did not run")
itg.input.set(1, "jump", 1)
itg.step(15)
assert(hero.position.y > $2 + 1.5, "the hero did not jump")
LUA
    expect 0 "$integral" script "$work/play.lua" "$work/game"
    expect 0 "$integral" check "$work/game"
}

expect 0 "$integral" import "$map" "$work/game" --solid walls --start
check printed "Made the level 'größe'"
check silent
walks 3 -8

jelly=../shared/corpus/tiled/jelly-jumper/tilemaps/level1.tmx
if [[ -f $jelly ]]; then
    expect 0 "$integral" import "$jelly" "$work/game" --start
    walks 4 -28
    cat >"$work/ledge.lua" <<'LUA'
local hero = itg.find("player")
itg.input.set(1, "move_x", 1)
itg.step(120)
itg.input.set(1, "move_x", 0)
itg.input.set(1, "jump", 1)
itg.step(90)
assert(hero.mover.grounded and math.abs(hero.position.y + 24.25) < 0.02, "the hero is not on the one-way ledge")
LUA
    expect 0 "$integral" script "$work/ledge.lua" "$work/game"
else
    echo "skipped: the part that needs the corpus"
fi
