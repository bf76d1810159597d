#!/usr/bin/env bash
# Runs each tool script of in_game/ in a new, empty game, into which it writes the behaviours that it needs.
source tests/support/shell.sh

for test in tests/runtime/script/in_game/*.lua; do
    export GAME=$work/${test##*/}.game
    mkdir -p "$GAME/scripts" "$GAME/levels/main/sectors"
    echo '{"format": 1}' >"$GAME/game.json"
    echo '{"format": 1, "zones": {"main": {"sectors": {"main": {}}}}}' >"$GAME/levels/main/level.json"
    echo '{"format": 1, "rooms": {"main": {}}, "nodes": {}}' >"$GAME/levels/main/sectors/main.json"
    cp -r "$GAME/levels/main" "$GAME/levels/other"
    expect 0 "$integral" script "$test" "$GAME"
done

# Stdout is the tool's alone, and an error exits with 1 and names its line.
echo 'return { start = function() print("from the game") end }' >"$GAME/scripts/talker.lua"
printf '%s\n' 'itg.spawn{ script = { file = "scripts/talker.lua" } }' 'itg.step(1) print("from the tool")' \
    'error("the end")' >"$work/tool.lua"
expect 1 "$integral" script "$work/tool.lua" "$GAME"
[[ $(<"$work/out") == "from the tool" ]] || fail "stdout is not the tool's alone"
grep -q "from the game" "$work/err" || fail "the game's print is lost"
grep -q "tool.lua:3: the end" "$work/err" || fail "the error has no line"

# A write into a field's copy gets a warning with its line, in a behaviour and in a tool. Nothing else does.
cat >"$GAME/scripts/shaper.lua" <<'LUA'
return { shape = function(self, brush, ids)
    self.node.brush.points[ids[1]] = { 1, 2 }
    brush.points = self.points -- brush.points[1] = nil
    self.points[1], self.same = "brush.points[1] = nil", brush.points[1] == brush.points[2]
    self.node.script.props.speed = 3
end }
LUA
printf '%s\n' 'local node = itg.spawn{ script = { file = "scripts/shaper.lua" } } itg.step(1)' \
    'node.script.props.speed = 3' >"$work/tool.lua"
expect 0 "$integral" script "$work/tool.lua" "$GAME"
check complained "^warning: scripts/shaper.lua:2: a component's brush.points reads as a copy"
check complained "^warning: scripts/shaper.lua:5: a component's script.props reads as a copy"
check complained "^warning: .*tool.lua:2: a component's script.props"
(($(wc -l <"$work/err") == 3)) || fail "a harmless line got a warning"
