#!/usr/bin/env bash
# Exporting for Linux: what goes in, what comes out, and what is never harmed.
source tests/support/shell.sh
export XDG_DATA_HOME=$work/data XDG_CONFIG_HOME=$work/config
root=$PWD game="$work/Zoë's game" out="$work/for players/ü"

exports() { expect "$1" "$integral" export "$game" "$out" --target linux "${@:2}"; }
fingerprint() { (cd "$1" && find . -type f -print0 | sort -z | xargs -0 cksum && find . | sort); }
packed() { grep -qaF "$1" "$out/game.pack"; }

expect 0 "$integral" new "$game"
mkdir -p "$game"/{art,tools}
cp data/icon.png "$game/art/spare.png"
echo 'return 1' >"$game/tools/cheat.lua"
echo 'All mine' >"$game/LICENSE"
exports 0 --list-unused
check printed '^left out: art/spare.png$'
check packed game.json
check not packed art/spare.png
check not packed tools/
check not packed tests/
for licence in SDL Lua Jansson Integral Inter; do
    check test -s "$out/licenses/$licence.txt"
done
check cmp "$game/LICENSE" "$out/licenses/game/LICENSE"

# It needs no library but C's, and those that it carries or a sanitizer brings.
check test -z "$(objdump -p "$out/game" | awk '$1 == "NEEDED"' | grep -vE 'lib(c|m|asan|ubsan|enet)\.so|ld-linux')"

# It plays as the folder does, from anywhere and by way of a link, and each plays the other's replays.
expect 0 "$integral" run "$game" --headless --ticks 200 --monkey 5 --hash --exact --record "$work/a.replay" \
    --size 160x90 --screenshot "$work/folder.png"
cp "$work/out" "$work/hash"
ln -s "$out/game" "$work/link"
before=$(fingerprint "$out")
cd /
expect 0 "$work/link" --headless --replay "$work/a.replay" --hash --size 160x90 --screenshot "$work/pack.png"
check silent
check cmp "$work/out" "$work/hash"
check cmp "$work/folder.png" "$work/pack.png"
expect 0 "$out/game" --headless --ticks 200 --monkey 5 --exact --record "$work/b.replay"
expect 0 "$integral" run "$game" --headless --replay "$work/b.replay"
check silent
expect 2 "$out/game" --edit
cd "$root"

# The same game gives the same bytes, and a failure changes nothing.
exports 0
check test "$before" = "$(fingerprint "$out")"
echo 'this is not Lua' >"$game/scripts/broken.lua"
exports 1
check complained 'scripts/broken.lua:1'
check test "$before" = "$(fingerprint "$out")"
expect 1 "$integral" export "$game" "$work/new/folder" --target linux
check test ! -e "$work/new"
rm "$game/scripts/broken.lua"

# The icon is the game's own, and must be there.
cp "$game/game.json" "$work/game.json"
sed -i 's|"format": 1,|& "icon": "art/mine.png",|' "$game/game.json"
exports 1
check complained 'game.json: art/mine.png'
cp "$out/icon.png" "$work/standard.png"
cp "$work/folder.png" "$game/art/mine.png"
exports 0
check not cmp -s "$out/icon.png" "$work/standard.png"
cp "$work/game.json" "$game/game.json"

# With the editor, unused assets stay, and changes go to a copy. What the user has put in the folder is left alone.
echo 480 >"$out/notes.txt"
exports 0 --editor
check packed art/spare.png
check test -f "$out/licenses/Dear-ImGui.txt"
expect 0 "$out/game" --edit --headless --ticks 2
check compgen -G "$XDG_DATA_HOME/integral/games/*/edited/*/art/spare.png" >/dev/null
exports 0
check test -f "$out/notes.txt" -a ! -e "$out/licenses/Dear-ImGui.txt"

# Nothing but an earlier export is written over.
mkdir "$work/papers" && echo mine >"$work/papers/game"
for taken in "$work/papers" "$work/papers/game" "$game" "$work"; do
    expect 1 "$integral" export "$game" "$taken" --target linux
done
check test "$(ls -A "$work/papers")" = game -a "$(cat "$work/papers/game")" = mine

# An export inside the game's folder is no part of the game.
out=$game/dist
exports 0 --editor
exports 0 --editor
check not packed dist/

# A damaged or missing pack is named.
truncate -s -1 "$out/game.pack"
expect 1 "$out/game" --headless --ticks 1
check complained 'game.pack: the pack is damaged'
rm "$out/game.pack"
expect 1 "$out/game" --headless --ticks 1
check complained 'game.pack: cannot read'

expect 2 "$integral" export "$game" "$out"
expect 2 "$integral" export "$game" "$out" --target amiga
expect 1 env INTEGRAL_PLAYERS="$work/none" "$integral" export "$game" "$out" --target windows
check complained 'windows player is missing'
check complained './dev players windows'

# It opens a window with the game's name, on a machine that has X11 and none of SDL's other libraries: here they are renamed.
exports 0
LC_ALL=C sed -i -E 's/(lib(asound|pulse|samplerate|decor-0|wayland-[a-z]+|xkbcommon|drm|gbm|X(cursor|fixes|i|randr|ss)))\.so/\1.no/g' \
    "$out/game"
start_display 320x240
start_window "$out/game" --size 160x90
check test "$(LC_ALL=C.UTF-8 xdotool getwindowname "$window")" = "Zoë's game"
stop_game
