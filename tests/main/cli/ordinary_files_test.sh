#!/usr/bin/env bash
# Files as other programs and other systems save them give the same game as the plain ones.
source tests/support/shell.sh

cat >"$work/look.lua" <<'LUA'
itg.set_language("de")
itg.input.set(1, "move_x", 1)
itg.step(40)
print(itg.find("player").position, #itg.nodes(), itg.translate("Leave"))
LUA

plain=$work/plain
expect 0 "$integral" new "$plain"
mkdir "$plain/translations"
cp examples/interface/translations/de.po "$plain/translations"
expect 0 "$integral" script "$work/look.lua" "$plain"
check printed 'Gehen'
cp "$work/out" "$work/game.expected"

sources=(map.tmx map.tmj project.ldtk model.gltf model.obj sheet.json)
for source in "${sources[@]}"; do
    expect 0 "$integral" inspect "tests/fuzz/files/$source"
    sed 's/"file": *"[^"]*"//' "$work/out" >"$work/$source.expected"
done

# The forms. Each rewrites one file, or else changes names.
with_bom() { sed -i '1s/^/\xef\xbb\xbf/' "$1"; }
with_crlf() { sed -i 's/$/\r/' "$1"; }
with_tabs() { sed -i -E 's/^ +/\t/; s/^(v|f|vt|Kd) /\1\t/' "$1"; }
unended() { truncate -s -1 "$1"; }
in_utf16() { iconv -f UTF-8 -t UTF-16 "$1" >"$work/converted" && mv "$work/converted" "$1"; }
in_big_endian() { { printf '\xfe\xff' && iconv -f UTF-8 -t UTF-16BE "$1"; } >"$work/converted" && mv "$work/converted" "$1"; }
with_backslashes() { sed -i -E 's#"(scripts|art)/([a-z_]+\.)#"\1\\\\\2#g; s#"tiles.png#".\\\\tiles.png#; s# tiles.png# .\\tiles.png#' "$1"; }
in_wrong_case() { sed -i -E 's#"(scripts|art)/([a-z_]+\.(lua|png))"#"\U\1/\2"#g; s#tiles\.png#Tiles.PNG#; s#model\.mtl#MODEL.mtl#' "$1"; }

for form in with_bom with_crlf with_tabs unended in_utf16 in_big_endian with_backslashes in_wrong_case; do
    home="$work/тест/洞窟 1 $form"
    mkdir -p "$home"
    cp -r "$plain" "$home/größe"
    cp -r tests/fuzz/files "$home/from elsewhere"
    while read -r file; do
        "$form" "$file"
    done < <(find "$home" -type f -not -name '*.png' -not -path '*/.*')

    expect 0 env LC_ALL=tr_TR.ISO-8859-9 "$integral" script "$work/look.lua" "$home/größe"
    check cmp "$work/out" "$work/game.expected"
    check silent

    for source in "${sources[@]}"; do
        mv "$home/from elsewhere/$source" "$home/from elsewhere/${source^^}"
        expect 0 "$integral" inspect "$home/from elsewhere/${source^^}"
        check cmp <(sed 's/"file": *"[^"]*"//' "$work/out") "$work/$source.expected"
        check not complained 'tiles|mtl'
    done
done

# A script whose own name is in capitals is still a script, and its faults are still found.
echo 'return {' >"$plain/scripts/LOUD.LUA"
sed -i 's/"name"/"nmae"/' "$plain/game.json"
expect 1 "$integral" check "$plain"
check complained 'LOUD.LUA:2'
check complained "nmae.*did you mean 'name'"
