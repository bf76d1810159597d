#!/usr/bin/env bash
# Builds the player with Clang at -O2 and -O0, and with GCC at -O0 and without the SSE2 paths. Each plays the replays that the
# usual build, GCC's at -O2, records of every game, and must give the same hash on every tick. They are kept in build/compilers.
source tests/support/shell.sh
command -v clang-19 >/dev/null || skip "clang-19 is not installed"

ticks=${TICKS:-1200}
builds=(usual "gcc -O0 -U__SSE2__" "clang-19 -O2" "clang-19 -O0")

# build_player COMPILER FLAG...: leaves the program's path in $player.
build_player() {
    local name="$*"
    local folder=$build/compilers/${name// /}
    expect 0 cmake -S . -B "$folder" -G Ninja -DCMAKE_BUILD_TYPE=None -DCMAKE_C_COMPILER="$1" -DCMAKE_C_FLAGS="${*:2}"
    expect 0 cmake --build "$folder" --target player
    player=$folder/player
}

# The first build records, and the others are held to what it saw.
compare() {
    local game=$1 seed=$2 manner=$3
    local kept=$work/${game//\//-}-$seed
    if [[ ! -f $kept.replay ]]; then
        expect 0 "$player" "$game" --headless --ticks "$ticks" --monkey "$seed" --exact --record "$kept.replay" \
            --hashes "$kept.hashes"
        return
    fi
    expect 0 "$player" "$game" --headless --replay "$kept.replay" --hashes "$work/hashes"
    cmp -s "$kept.hashes" "$work/hashes" ||
        fail "$game under $manner first differs at $(diff "$kept.hashes" "$work/hashes" | sed -n '2s/^< //p')"
}

for manner in "${builds[@]}"; do
    read -ra words <<<"$manner"
    [[ $manner == usual ]] || build_player "${words[@]}"
    for game in games/* templates/?d examples/rewind; do
        compare "$game" 1 "$manner"
    done
    echo "$manner: agrees"
done
