#!/usr/bin/env bash
# `integral run`, the player and `integral script`, with no display.
source tests/support/shell.sh

game=$work/game
expect 0 "$integral" new "$game"

expect 1 "$integral" run "$game"
check complained 'no display.*--headless'
expect 1 "$integral" run "$work/nowhere" --headless
check complained nowhere
expect 1 "$integral" run "$game" --headless --level cellar
check complained cellar

# A seed gives one game, whoever plays it and whether or not it is drawn.
expect 0 "$integral" run "$game" --headless --ticks 600 --monkey 7 --hash
check printed '^tick 600 hash [0-9a-f]{16}$'
check silent
played=$(<"$work/out")

expect 0 "$player" "$game" --headless --ticks 600 --monkey 7 --hash --size 200x150 --screenshot "$work/frame.png"
check test "$(<"$work/out")" = "$played"
check silent
check test "$(od -An -j 16 -N 8 -t u1 "$work/frame.png" | xargs)" = '0 0 0 200 0 0 0 150'

expect 0 "$integral" run "$game" --headless --ticks 600 --monkey 8 --hash
check test "$(<"$work/out")" != "$played"

# A tool script sees the same game, and has stdout to itself.
echo 'itg.step(90) print("tick " .. itg.tick() .. " hash " .. itg.hash())' >"$work/tool.lua"
expect 0 "$integral" script "$work/tool.lua" "$game"
stepped=$(<"$work/out")
expect 0 "$integral" run "$game" --headless --ticks 90 --hash
check test "$(<"$work/out")" = "$stepped"

printf '\nerror("no good")\n' >"$work/tool.lua"
expect 1 "$integral" script "$work/tool.lua"
check complained 'tool.lua:2: no good'

expect 1 "$integral" run "$game" --headless --ticks 0 --size 8x8 --screenshot "$game/game.json/frame.png"
check complained 'frame.png'

# behave CODE: replaces the hero's script.
behave() { printf 'local hero = {}\n%s\nreturn hero\n' "$1" >"$game/scripts/hero.lua"; }

behave 'function hero:update() if itg.tick() == 3 then print(itg.parameter("word")) itg.quit(5) end end'
expect 5 "$integral" run "$game" --headless --param word=a=b
check printed '^a=b$'

behave 'function hero:update() self.node.mover.velocty = 1 end'
expect 1 "$integral" run "$game" --headless --ticks 5 --hash
check complained 'scripts/hero.lua:2: .*velocty'
check not printed hash

behave 'function hero:update() itg.load_level("main") end'
expect 0 "$integral" run "$game" --headless --ticks 20

# A signal ends it in good order, and the hash is still the last line.
behave 'function hero:begin() print("begun") end function hero:exiting() print("exiting") end'
start_game "$integral" run "$game" --headless --hash
wait_until printed begun
stop_game
check test "$(cut -c 1-4 "$work/out" | xargs)" = 'begu exit tick'
check silent
