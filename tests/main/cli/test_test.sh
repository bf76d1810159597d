#!/usr/bin/env bash
# integral test.
source tests/support/shell.sh

game=$work/game
expect 0 "$integral" new "$game"
expect 0 "$integral" test "$game"
check printed '^1 passed, 0 failed$'

mkdir "$game/tests/support"
echo 'error("a module is no test")' >"$game/tests/support/module.lua"
echo 'itg.expect_equal(itg.tick(), 0) itg.expect_equal({ 1, { a = 2 } }, { 1, { a = 2 } })' >"$game/tests/z-fresh.lua"
echo 'itg.expect_equal({ 1 }, { 1, 2 }, "<a & b>")' >"$game/tests/bad-equal.lua"
echo 'itg.expect_near(itg.find("player").position, { 0, 99 }, 0.5)' >"$game/tests/bad-near.lua"
echo 'os.exit(0)' >"$game/tests/bad-exit.lua"
expect 1 "$integral" test "$game" --junit "$work/results.xml"
check printed '^2 passed, 3 failed$'
check complained 'bad-equal.lua:1: <a & b>: expected \[1, 2\], but found \[1\]'
check complained 'bad-near.lua:1: expected .* to within 0.5'
check grep -q 'tests="5" failures="3"' "$work/results.xml"
check grep -q '&#60;a &#38; b&#62;' "$work/results.xml"
expect 0 "$integral" test "$game" --filter fresh --filter jump
check printed '^2 passed, 0 failed$'
expect 1 "$integral" test "$game" --filter nothing
expect 1 "$integral" test "$work"
check complained 'not a game'
rm "$game"/tests/*.lua

# A replay, and a script that looks at where it ends.
expect 0 "$integral" run "$game" --headless --ticks 200 --monkey 1 --record "$game/tests/walk.replay"
echo 'itg.expect_equal(itg.tick(), 200) itg.expect_screenshot("end", { width = 160 })' >"$game/tests/walk.lua"
expect 1 "$integral" test "$game"
check complained 'no such picture yet'
expect 0 "$integral" test "$game" --update
expect 0 "$integral" test "$game"
check printed '^1 passed, 0 failed$'

# A change of scenery that no pixel shows by more than the tolerance passes, and a plain one does not.
cp "$game/tests/walk.lua" "$work/walk.lua"
veil() {
    echo "itg.spawn { position = { 0, 0, 2 }, brush = { color = { 1, 0, 0, $1 }, solid = false,
        points = { { -99, -99 }, { 99, -99 }, { 99, 99 }, { -99, 99 } } } }" | cat - "$work/walk.lua" >"$game/tests/walk.lua"
}
veil 0.002
expect 0 "$integral" test "$game"
veil 0.5
expect 1 "$integral" test "$game"
check complained 'pixels differ'
check test -s "$game/.integral/screenshots/end.diff.png"

sed -i 's/run_speed = 8.0/run_speed = 4.0/' "$game/scripts/hero.lua"
expect 1 "$integral" test "$game"
check complained 'self.run_speed'
check complained 'scripts/hero.lua has changed'
expect 0 "$integral" test "$game" --update
expect 0 "$integral" test "$game"
