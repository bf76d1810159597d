#!/usr/bin/env bash
# The games in C, each with a component type of its own.
source tests/support/shell.sh

expect 0 "$build/orbit" --headless --ticks 600 --param laps=2 --hash --size 64x36 --screenshot "$work/orbit.png"
check printed '^moon: lap 2$'
check printed '^tick 180 hash '
check silent
check test -s "$work/orbit.png"

expect 2 "$build/orbit" --edit

expect 0 "$build/sonar" --headless --ticks 170
check test "$(xargs <"$work/out")" = 'wreck reef'

expect 0 "$build/clicker" --headless --ticks 300 --monkey 1
check printed '^Presses: 2$'
