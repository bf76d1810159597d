#!/usr/bin/env bash
# Export leaves out nothing that a game uses: each game, template and example plays and looks the same from its pack.
source tests/support/shell.sh
export XDG_DATA_HOME=$work/data

plays() { expect 0 "${@:2}" --headless --ticks 300 --monkey 2 --hash --size 160x90 --screenshot "$work/$1.png"; }

for settings in {games,templates,examples}/*/game.json; do
    game=$(dirname "$settings")
    echo "$game"
    plays folder "$player" "$game"
    cat "$work/out" "$work/err" >"$work/folder.txt"

    expect 0 "$integral" export "$game" "$work/export" --target linux
    check silent
    check test "$(du -sm "$work/export" | cut -f 1)" -lt 20
    plays pack "$work/export/game"
    check cmp "$work/folder.txt" <(cat "$work/out" "$work/err")
    check cmp "$work/folder.png" "$work/pack.png"
done
