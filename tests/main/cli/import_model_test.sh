#!/usr/bin/env bash
# `integral import`, `inspect`, `render` and `check` with a model, as a user runs them.
source tests/support/shell.sh

mkdir "$work/тест 1"
model="$work/тест 1/größe.obj"
printf 'o floor\nv -5 0 -5\nv -5 0 5\nv 5 0 5\nv 5 0 -5\nf 1 2 3 4\n' >"$model"

expect 0 "$integral" inspect "$model"
check printed '"triangles": 2'
check printed '"bounds": \[\[-5, 0, -5\], \[5, 0, 5\]\]'
expect 1 "$integral" inspect "$model" --clip 0
check complained 'there is no clip 0'
expect 2 "$integral" inspect "$model" --time 1
expect 0 "$integral" render "$model" "$work/model.png"
check test -s "$work/model.png"

expect 0 "$integral" new "$work/game"
expect 0 "$integral" import "$model" "$work/game" --solid all --start
check printed "Made prefabs/größe.json and the level 'größe'"
expect 0 "$integral" check "$work/game"
expect 0 "$integral" run "$work/game" --headless --ticks 30

sed -i 's/"mesh": "floor"/"mesh": "flor"/' "$work/game/prefabs/größe.json"
expect 1 "$integral" check "$work/game"
check complained "no mesh 'flor'; did you mean 'floor'"
truncate -s 20 "$work"/game/models/größe/*.bin
expect 1 "$integral" check "$work/game"
check complained 'größe.model.json: .*bin is damaged'

echo nonsense >"$work/broken.fbx"
expect 1 env PATH=/nowhere "$integral" import "$work/broken.fbx" "$work/game"
check complained 'broken.fbx: reading it takes the .assimp. or the .blender. command'
if command -v assimp >/dev/null; then
    expect 1 "$integral" inspect "$work/broken.fbx"
    check complained 'broken.fbx: .assimp. could not convert it'
    expect 0 assimp export "$model" "$work/floor.fbx" -ffbxa
    expect 0 "$integral" inspect "$work/floor.fbx"
    check printed '"triangles": 2'
fi
