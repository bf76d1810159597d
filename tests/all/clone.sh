#!/usr/bin/env bash
# From a clone of the last commit, as a new user would: build, install, delete the clone, and make, play and export a game.
source tests/support/shell.sh

expect 0 git clone --depth 1 "file://$PWD" "$work/integral"
expect 0 "$work/integral/dev" build

mkdir "$work/empty"
cd "$work/empty"
expect 0 ../integral/build/integral new first
expect 0 ../integral/dev run first --headless --ticks 60 --monkey 1 --size 160x90 --screenshot first.png --hash
check test -s first.png
tail -n 1 "$work/out" >"$work/hash"

expect 0 cmake --install ../integral/build --prefix "$work/prefix"
rm -rf ../integral
expect 0 ../prefix/bin/integral export first out --target linux
expect 0 out/game --headless --ticks 60 --monkey 1 --size 160x90 --hash
check cmp "$work/out" "$work/hash"
