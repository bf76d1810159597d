#!/usr/bin/env bash
# Input past docs/limits.md is refused at once, with little memory, and leaves the game as it was.
source tests/support/shell.sh

# AddressSanitizer reserves terabytes of addresses, so it has a cap of its own.
capped() {
    if grep -q __asan_init "$integral"; then
        (ulimit -t 20 && ASAN_OPTIONS=${ASAN_OPTIONS:-}:hard_rss_limit_mb=700 "$@")
    else
        (ulimit -t 5 -v 700000 && "$@")
    fi
}

game=$work/game
expect 0 "$integral" new "$game"
cp -r "$game" "$work/before"
cp -r tests/fuzz/files "$work/in"
repeated() { head -c "$2" /dev/zero | tr '\0' x | sed "s/x/$1/g"; }

# refused FILE PATTERN: with what is on stdin as a file of that name.
refused() {
    cat >"$work/in/$1"
    expect 1 capped "$integral" import "$work/in/$1" "$game"
    check complained "$1"
    check complained "$2"
}
changed() { sed -E "$2" "tests/fuzz/files/$1"; }

bomb=$(head -c 300000000 /dev/zero | gzip -9 | base64 -w 0)
refused bomb.tmx 'data|cells' < <(changed map.tmx '/"zlib"/Q' && echo "<data encoding='base64' compression='gzip'>$bomb</data></layer></group></map>" |
    sed 's/^/<layer name="b" width="2" height="2">/')
refused wide.tmx 'cells' < <(changed map.tmx 's/ width="2" height="2"/ width="900000" height="900000"/')
refused deep.tmx 'deep|nest' < <(echo '<map>' && repeated '<group>' 100000)
refused laughs.tmx 'DOCTYPE|entit' < <(echo '<!DOCTYPE map [<!ENTITY a0 "ha">' &&
    for i in {1..12}; do echo "<!ENTITY a$i \"$(repeated "\\&a$((i - 1));" 10)\">"; done && echo ']><map class="&a12;"/>')
refused deep.tmj 'deep' < <(echo '{"layers":' && repeated '[' 1000000)
refused wide.ldtk '__cWid|cells' < <(changed project.ldtk 's/"__c(Wid|Hei)": 2/"__c\1": 2000000000/g')
refused many.gltf 'accessor' < <(changed model.gltf 's/"count": 3, "sparse"/"count": 2000000000, "sparse"/; s/"count": 3/"count": 2000000000/')
refused circle.gltf 'cycle|own ancestor|itself|parent' < <(changed model.gltf 's/"name": "knee"/&, "children": [1]/')
refused corners.obj 'corners' < <(echo 'v 0 0 0' && echo "f $(repeated '1 ' 3000000)")
refused repeats.json 'repeat' < <(changed sheet.json 's/"repeat": "3"/"repeat": "2000000000"/')
echo '<template><object template="ring.tmx.tx"/></template>' >"$work/in/ring.tmx.tx"
refused ring.tmx 'leads back to itself' < <(changed map.tmx 's/<object id="3"/& template="ring.tmx.tx"/')
check diff -r --exclude=.integral "$game" "$work/before"

# refused_in_game FILE PATTERN
refused_in_game() {
    mkdir -p "$game/$(dirname "$1")"
    cat >"$game/$1"
    expect 1 capped "$integral" check "$game"
    check complained "$1"
    check complained "$2"
    rm "$game/$1"
}
nodes() { echo "{\"format\": 1, \"nodes\": {$1}}"; }

refused_in_game art/huge.png 'large|pixels' < <(printf '\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x7f\0\0\0\x7f\0\x01\0\0\0\0....\0\0\0\0IDAT')
refused_in_game scripts/deep.lua 'C stack|levels|nest' < <(echo "return $(repeated '{' 100000)")
refused_in_game translations/de.po 'formula' < <(printf 'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=%s"\n' "$(repeated '(' 100000)")
refused_in_game prefabs/self.json 'itself|cycle' < <(nodes '"0000000000000001": {}, "0000000000000002": {"parent": "0000000000000001", "prefab": "prefabs/self.json"}')
refused_in_game prefabs/ring.json 'itself|cycle|own ancestor' < <(nodes '"0000000000000003": {}, "0000000000000001": {"parent": "0000000000000002"}, "0000000000000002": {"parent": "0000000000000001"}')

# Each prefab holds ten of the one before, so the last would be a thousand million nodes.
nodes '"0000000000000001": {}' >"$game/prefabs/p0.json"
for i in {1..9}; do
    parts=
    for k in {0..9}; do
        parts+=", \"000000000000001$k\": {\"parent\": \"0000000000000001\", \"prefab\": \"prefabs/p$((i - 1)).json\"}"
    done
    nodes "\"0000000000000001\": {}$parts" >"$game/prefabs/p$i.json"
done
expect 1 capped "$integral" check "$game"
check complained 'prefabs/p[0-9].json.*nodes'

# No path and no link leads out of a game, though the game itself may be reached through one.
expect 0 "$integral" new "$work/walled"
echo 'return {}' >"$work/secret.lua"
ln -s ../../secret.lua "$work/walled/scripts/link.lua"
ln -s .. "$work/walled/up"
ln -s walled "$work/alias"
for path in ../secret.lua "$work/secret.lua" 'scripts\\..\\..\\secret.lua' scripts/link.lua up/secret.lua; do
    echo "itg.spawn{ script = { file = '$path' } } itg.step(1)" >"$work/reach.lua"
    expect 1 "$integral" script "$work/reach.lua" "$work/walled"
    check complained "outside the game's folder|symbolic link"
done
expect 0 "$integral" run "$work/alias/" --headless --ticks 1
