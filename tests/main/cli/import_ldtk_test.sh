#!/usr/bin/env bash
# LDtk's own sample projects import into a new game, and the hero walks from one of their levels into another.
source tests/support/shell.sh
samples=../shared/corpus/ldtk
[[ -d $samples ]] || skip "../shared/corpus is not here"

# plays PROJECT SOLID FIRST-LEVEL GOAL-X SECOND-LEVEL
plays() {
    expect 0 "$integral" new "$work/$1"
    expect 0 "$integral" import "$samples/$1/"*.ldtk "$work/$1" --solid "$2" --start
    check silent
    cat >"$work/walk.lua" <<LUA
local hero = itg.find("player")
itg.step(10)
local room, sector = itg.places.at(hero.position)
assert(hero.mover.grounded and sector == "$3" and room.name == "$3", "the hero did not start on the ground")
for _ = 1, 600 do
    itg.input.set(1, "move_x", math.max(-1, math.min(1, $4 - hero.position.x)))
    itg.input.set(1, "jump", hero.mover.on_wall and $4 < 0 and 1 or 0)
    itg.step(1)
end
assert(hero.mover.grounded and select(2, itg.places.at(hero.position)) == "$5", "the hero ended at " .. tostring(hero.position))
LUA
    expect 0 "$integral" script "$work/walk.lua" "$work/$1"
    expect 0 "$integral" check "$work/$1"
}

expect 0 "$integral" new "$work/floorless"
expect 0 "$integral" import "$samples/platformer/"*.ldtk "$work/floorless"
check complained 'nothing solid is below the start'

plays platformer Collisions:1,3 Your_typical_2D_platformer 20.5 Bottom
plays gridvania Collisions:1 Entrance -4 Water_supply
