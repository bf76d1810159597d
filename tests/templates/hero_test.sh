#!/usr/bin/env bash
# Both heroes that ship, against one set of rules.
source tests/support/shell.sh

for game in templates/2d games/ember; do
    expect 0 "$integral" script tests/templates/hero.lua "$game"
    check silent
done

expect 0 "$integral" script tests/templates/sky.lua templates/2d
