#!/usr/bin/env bash
# `integral check` lists every problem, however many there are.
source tests/support/shell.sh

for game in games/* templates/2d; do
    expect 0 "$integral" check "$game"
    check silent
done

expect 1 "$integral" check "$work/nowhere"
check complained 'nowhere: there is no such folder'
expect 1 "$integral" check "$work"
check complained 'no game.json'

expect 0 "$integral" new "$work/game"
cd "$work/game"
mkdir -p levels/{bad,cut,lost,round}/sectors prefabs art shaders
for level in bad cut lost round; do
    cp levels/main/level.json "levels/$level/"
done

echo '{"format": 1, "start": "mian", "actions": {"jump": ["key:spcae"], "run": ["pad:z9000"]}}' >game.json
cat >levels/bad/sectors/main.json <<'JSON'
{"format": 1, "nodes": {
  "00000000000000a1": {"name": "one", "position": "here", "box_colider": {}, "camera": {"height": -1, "fvo": 1}},
  "00000000000000a2": {"name": "two", "sprite": {"image": "art/gone.png"}, "script": {"file": "scripts/broken.lua"}}
}}
JSON
echo '{"format": 1, "nodes": {"00000000000000b1": {"prefab": "prefabs/gone.json"}}}' >levels/lost/sectors/main.json
echo '{"format": 1, "nodes": {"00000000000000c1": {"prefab": "prefabs/loop.json"}}}' |
    tee prefabs/loop.json >levels/round/sectors/main.json
head -c 200 levels/main/sectors/main.json >levels/cut/sectors/main.json
echo '{"format": 99}' >prefabs/future.json
printf 'local broken = {}\nfunction broken:update( end\n' >scripts/broken.lua
printf '\n\nreturn return\n' >scripts/unused.lua
echo 'vec4 shade() { return undeclared; }' >shaders/wavy.glsl
echo 'not a picture' >art/torn.png
echo '{"format": 1, "tile_size": "big"}' >art/odd.tileset.json

expect 1 "$integral" check .
check not printed .
check complained "^error: game.json: actions.jump: .*did you mean 'key:space'"
check complained '^error: game.json: actions.run: '
check complained "^error: game.json: start: .*mian"
check complained "^error: levels/bad/sectors/main.json:2: node 00000000000000a1 .'one'.: position"
check complained "'one'.*did you mean 'box_collider'"
check complained "'one'.*camera.height"
check complained "'one'.*did you mean 'fov'"
check complained "main.json:3: .*'two'.*art/gone.png"
check complained 'scripts/broken.lua:2:'
check complained 'scripts/unused.lua:3:'
check complained '^error: levels/cut/sectors/main.json:[0-9]+:'
check complained 'prefabs/gone.json'
check complained 'prefabs/loop.json'
check complained '^error: prefabs/future.json.*format'
check complained '^error: art/torn.png'
check complained '^error: art/odd.tileset.json'
check complained 'shaders/wavy.glsl'
check complained '^\.: 17 problems$'
