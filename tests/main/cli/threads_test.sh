#!/usr/bin/env bash
# `--threads` changes no hash of a game that has enough bodies to share out.
source tests/support/shell.sh

game=$work/game
mkdir -p "$game/levels/main/sectors"
echo '{"format": 1}' >"$game/game.json"
echo '{"format": 1, "zones": {"main": {"sectors": {"main": {}}}}}' >"$game/levels/main/level.json"
echo '{"format": 1, "rooms": {"main": {}}, "nodes": {"1b7d3e90c4a2f658": {"script": {"file": "heap.lua"}}}}' \
    >"$game/levels/main/sectors/main.json"
cat >"$game/heap.lua" <<'LUA'
return { start = function()
    itg.spawn{ position = { 0, -1, 0 }, box_collider = { size = { 60, 2, 60 } } }
    for i = 0, 599 do
        itg.spawn{ position = { i % 10 * 1.2, 0.7 + i // 100 * 1.2, i // 10 % 10 * 1.2 }, box_collider = {}, body = {},
            rotation = itg.turn(i * 7 % 20, { 1, 2, 3 }) }
    end
end }
LUA

for threads in 1 2 5; do
    expect 0 "$player" "$game" --headless --ticks 45 --threads $threads --hashes "$work/$threads.txt"
    check cmp "$work/1.txt" "$work/$threads.txt"
done
(($(cut -d' ' -f4 "$work/1.txt" | sort -u | wc -l) >= 45)) || fail "there is not a hash for each tick"

for threads in 0 17 many; do
    expect 2 "$player" "$game" --headless --ticks 1 --threads $threads
    check complained threads
done
