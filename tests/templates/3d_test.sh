#!/usr/bin/env bash
# A new 3D game plays at once.
source tests/support/shell.sh

expect 0 "$integral" new "$work/game" --3d
check printed 'The mouse looks'
expect 0 "$integral" script tests/templates/3d.lua "$work/game"
check silent
expect 0 "$integral" script tests/templates/3d_co_op.lua "$work/game"
check silent
