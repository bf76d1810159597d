#!/usr/bin/env bash
# Every example in Lua is a sound game: it checks, survives random play, draws, and passes any tests that it has.
source tests/support/shell.sh

count=0
for settings in examples/*/game.json; do
    example=$(dirname "$settings")
    expect 0 "$integral" check "$example"
    expect 0 "$integral" run "$example" --headless --ticks 240 --monkey 1 --size 160x90 --screenshot "$work/end.png"
    check silent
    [[ ! -d $example/tests ]] || expect 0 "$integral" test "$example"
    count=$((count + 1))
done
check test "$count" -ge 5

# Two seconds of the sound example: 48,000 stereo frames a second, which are not all silence.
expect 0 "$integral" run examples/sound --headless --ticks 120 --sound-file "$work/mix.wav"
check test "$(stat -c %s "$work/mix.wav")" -eq $((44 + 2 * 48000 * 4))
check test "$(tr -d '\0' <"$work/mix.wav" | wc -c)" -gt 200000
