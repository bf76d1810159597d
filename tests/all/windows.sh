#!/usr/bin/env bash
# game.exe and integral.exe under Wine, in folders whose names are not ASCII. `./dev players windows` builds them.
source tests/support/shell.sh
root=$PWD

start_display 800x600
export LC_ALL=C.UTF-8 WINEPREFIX=${ITG_WINEPREFIX:-$build/wine} WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' WINEDEBUG=-all
trap 'wineserver -k || true; clean_up' EXIT
[[ -d $WINEPREFIX ]] || expect 0 wineboot -i

here="$work/Zoë's 遊戲"
mkdir "$here"
cd "$here"
windows_integral() { wine "$build/integral.exe" "$@"; }

# A replay made on Linux gives the same hash on every tick, and the picture is the same but for rounding.
for game in ember depot; do
    expect 0 "$integral" export "$root/games/$game" "$game ☀" --target windows
    expect 0 "$integral" run "$root/games/$game" --headless --ticks 900 --monkey 3 --exact --record "é.replay" \
        --hashes linux.hashes --hash --size 320x180 --screenshot linux.png
    cp "$work/out" linux.out
    expect 0 wine "$game ☀/game.exe" --headless --replay "é.replay" --hashes "ü.hashes" --hash --size 320x180 --screenshot "画.png"
    check cmp linux.hashes "ü.hashes"
    check cmp linux.out "$work/out"
    check silent
    check test "$(compare -fuzz 4% -metric AE linux.png "画.png" null: 2>&1)" -lt 100
done

# The program opens no console, needs only what Windows has, and carries the game's name and icon.
expect 0 x86_64-w64-mingw32-objdump -p "ember ☀/game.exe"
check printed 'Subsystem.*Windows GUI'
check not printed 'DLL Name: (lib|SDL|zlib)'
expect 0 x86_64-w64-mingw32-windres -J coff -O rc "ember ☀/game.exe"
check printed 'VALUE "ProductName", "Ember"'
check printed RT_GROUP_ICON

# A real window, which takes keys.
expect 0 windows_integral new "Über"
expect 0 "$integral" export "Über" played --target windows
cat >"Über/scripts/listener.lua" <<'LUA'
local listener = {}
function listener:update()
    if itg.input.pressed("jump") then
        print("jumped ☀")
        itg.quit()
    end
end
return listener
LUA
echo 'itg.edit.add({ name = "é", script = { file = "scripts/listener.lua" } }) itg.edit.save() io.open("ß.txt", "w"):close()' >"ñ.lua"
expect 0 windows_integral script "ñ.lua" "Z:${here//\//\\}\\Über"
check grep -q '"é"' "Über/levels/main/sectors/main.json"
check test -f "ß.txt"
expect 0 windows_integral export "Über" played --target windows

named_window() { window=$(xdotool search --onlyvisible --name "$1" 2>/dev/null); }
jumps() { xdotool windowfocus "$window" key --delay 100 space 2>/dev/null && printed 'jumped ☀'; }
start_game wine played/game.exe --size 320x180
wait_until named_window ber
wait_until jumps
expect_exit 0

# The editor opens, from integral.exe and from an export, whose copy of the game goes in the user's folder.
expect 0 windows_integral run "Über" --size 800x500 --ticks 5 --screenshot plain.png
expect 0 windows_integral run "Über" --size 800x500 --ticks 5 --screenshot editor.png --edit
check not cmp -s plain.png editor.png
expect 0 "$integral" export "Über" played --target windows --editor
expect 0 wine played/game.exe --size 800x500 --ticks 5 --edit
check compgen -G "$WINEPREFIX/drive_c/users/*/AppData/Roaming/integral/games/Über/edited/*/game.json" >/dev/null

# Importing, with what stands in for iconv.
printf '<?xml version="1.0" encoding="windows-1251"?>
<map version="1.10" orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
<objectgroup name="\xcc\xe8\xf0"/></map>' >"карта.tmx"
expect 0 windows_integral import "карта.tmx" "Über"
check grep -rq 'Мир' "Über/levels"
expect 0 windows_integral check "Über"
expect 0 windows_integral test "$root/templates/2d"

# A path longer than Windows' old limit, and errors.
long=$(printf 'long-name-%.0s' {1..10})
expect 0 windows_integral new "$long/$long/$long"
expect 0 windows_integral run "$long/$long/$long" --headless --ticks 5
expect 1 windows_integral run "没有"
check complained '没有: there is no such folder'
expect 2 wine played/game.exe --hedless
expect 1 wine played/game.exe --headless --join 127.0.0.1:7777
check complained 'network'
