#!/usr/bin/env bash
# `integral strings` finds a game's words, and `integral check` lists missing translations and glyphs.
source tests/support/shell.sh

game=$work/game
cp -r examples/interface "$game"
expect 0 "$integral" check "$game"

cat >"$game/scripts/more.lua" <<'LUA'
-- text = "a comment"
local more = { subtext = "no", names = { itg.phrase("Say \"when\"\n") } }
function more:draw(canvas)
    canvas:text(itg.translate_plural("{count} key", "{count} keys", { count = 2, context = "piano" }), { 0, 0 })
    return { text = "Joined " .. 3 }, { text = "{count}%" }, { text = "Brand", translate = false }
end
return more
LUA
expect 0 "$integral" strings "$game"
check printed '^#: scripts/more.lua:2$'
check printed '^msgid "Say \\"when\\"\\n"$'
check printed '^msgctxt "piano"$'
check printed '^msgid_plural "\{count\} keys"$'
check not printed 'comment|"no"|Joined|%|Brand'

# The template is a file that the engine reads, with every phrase still to do.
cp "$work/out" "$game/translations/ja.po"
sed -i '/^msgid "Leave"/{n;s/""/"出る"/}' "$game/translations/ja.po"
expect 1 "$integral" check "$game"
check complained 'de.po: the translation of "\{count\} key" is missing \(from scripts/more.lua\)'
check not complained 'de.po.*Market day'
check complained 'ja.po: the translation of "Market day" is missing'
check not complained 'ja.po.*"Leave"'
check complained 'ja.po: no font has a glyph for 出 \(U\+51FA\), る'

echo 'msgid "unended' >>"$game/translations/ja.po"
expect 1 "$integral" check "$game"
check complained "ja.po.* line $(wc -l <"$game/translations/ja.po"): the text has no closing quote"

expect 1 "$integral" strings "$work"
check complained 'not a game'
