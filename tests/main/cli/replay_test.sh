#!/usr/bin/env bash
# --record and --replay, and the replays that errors and crashes leave.
source tests/support/shell.sh

game=$work/game
cp -r templates/2d "$game"
replay() { expect "$1" "$integral" run "$game" --headless --replay "${@:2}"; }

expect 0 "$integral" run "$game" --headless --ticks 600 --monkey 3 --param who=me --record "$work/a.replay" \
    --hashes "$work/recorded"
expect 0 "$player" "$game" --headless --replay "$work/a.replay" --hashes "$work/played" --hash
check silent
check cmp "$work/recorded" "$work/played"
check test "$(tail -n 1 "$work/recorded")" = "$(<"$work/out")"
replay 0 "$work/a.replay" --edit --hash
check test "$(tail -n 1 "$work/recorded")" = "$(<"$work/out")"

# One from the first release must always open, and play as it did.
expect 0 "$integral" run tests/sim/game/yard --headless --replay tests/main/cli/format-1.replay --hash
check printed '^tick 150 '

replay 0 "$work/a.replay" --from 596 --size 65x37 --frames "$work/frames"
check test "$(cd "$work/frames" && echo *)" = "000597.png 000598.png 000599.png 000600.png"
if command -v ffprobe >/dev/null; then
    replay 0 "$work/a.replay" --from 595 --size 65x37 --video "$work/100%: a.mp4"
    expect 0 ffprobe -v error -count_frames -show_entries stream=nb_read_frames -of csv "$work/100%: a.mp4"
    check printed ',5$'
fi
expect 1 env PATH=/nowhere "$integral" run "$game" --headless --replay "$work/a.replay" --video "$work/b.mp4"
check complained 'needs ffmpeg'

replay 2 "$work/a.replay" --monkey 1
replay 2 "$work/a.replay" --speed 0
head -c 100 "$work/a.replay" >"$work/cut.replay"
replay 1 "$work/cut.replay"
check complained 'cut.replay: the replay is cut short'
expect 1 "$integral" run games/ember --headless --replay "$work/a.replay"
check complained 'of another game'
# This one has files of nearly all the same names.
expect 1 "$integral" run templates/3d --headless --replay "$work/a.replay"
check complained 'of another game'

sed -i 's/jump_cut = 0.5/jump_cut = 0.25/' "$game/scripts/hero.lua"
replay 1 "$work/a.replay"
check complained 'scripts/hero.lua has changed'
check complained 'diverges from the replay at tick 1\.'
check complained "node 'player' .*: self.jump_cut"

# A script's error leaves a replay, which fails in the same way and leaves nothing.
sed -i 's/^function hero:update(dt)/& assert(itg.tick() < 90 or itg.input.down("jump"), "tired")/' "$game/scripts/hero.lua"
expect 1 "$integral" run "$game" --headless --monkey 3 --ticks 600
mv "$game/.integral/reports/last-error.replay" "$work/error.replay"
replay 1 "$work/error.replay"
check complained '^scripts/hero.lua:[0-9]+: tired'
check not complained diverges
check test -z "$(ls "$game/.integral/reports")"

cp templates/2d/scripts/hero.lua "$game/scripts"
sed -i 's/^function hero:update(dt)/& if itg.tick() == 200 then print("under way") end/' "$game/scripts/hero.lua"
ulimit -c 0
start_game "$integral" run "$game" --headless --monkey 3
wait_until printed 'under way'
kill -ABRT "$game_process"
expect_exit 134
check complained 'A replay of this is in'
replay 0 "$game"/.integral/reports/crash-*.replay --ticks 400
check complained 'stopped at tick [0-9]+: SIGABRT'
check printed 'under way'
