#!/usr/bin/env bash
# A menu in a new game, in 2D and in 3D.
source tests/support/shell.sh

for kind in 2d 3d; do
    cp -r "templates/$kind" "$work/$kind"
    echo 'return { button_pressed = function(self) self.node:destroy() end }' >"$work/$kind/scripts/menu.lua"
    expect 0 "$integral" script tests/templates/menu.lua "$work/$kind"
    check silent
done
