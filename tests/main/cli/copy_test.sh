#!/usr/bin/env bash
# A copy of a ready-made part takes the place of the engine's, and is never written over.
source tests/support/shell.sh

game=$work/game
cp -r examples/screens "$game"
expect 0 "$integral" copy list
check printed '^screens/title$'
check not printed '^tasks$'

expect 1 "$integral" copy screens/titel "$game"
check complained "did you mean 'screens/title'"
expect 1 "$integral" copy screens/title "$work"
check complained 'not a game'

expect 0 "$integral" copy screens/title "$game"
sed -i 's/^function title.build.*/& print("my title")/' "$game/engine/screens/title.lua"
expect 0 "$integral" copy screens "$game"
check printed 'title.lua is already'
check printed '^Copied engine/screens/pause.lua$'
expect 0 "$integral" run "$game" --headless --ticks 3
check printed '^my title$'
expect 0 "$integral" run "$game" --headless --ticks 3 --level main
check not printed 'my title'

# The screens' words are offered to translators, copied or not.
expect 0 "$integral" strings examples/screens
check printed '^msgid "Quit to title"$'
check printed '^msgid "Every ready screen"$'
