# What every shell test sources: `source tests/support/shell.sh`. The test stops at the first command that fails.
# It gets $integral and $player, a folder $work of its own, and these functions. When it ends, so does whatever they
# started.
# shellcheck shell=bash disable=SC2034
set -euo pipefail

build=$(cd "${ITG_BUILD:-build}" && pwd)
integral=$build/integral
player=$build/player
work=$(mktemp -d)
export XDG_DATA_HOME=$work/data
game_process=
display_process=
unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER

clean_up() {
    [[ -z $game_process ]] || kill -KILL "$game_process" 2>/dev/null || true
    [[ -z $display_process ]] || kill "$display_process" 2>/dev/null || true
    wait 2>/dev/null
    rm -rf "$work"
}
trap clean_up EXIT

# fail MESSAGE: names the line of the test, and shows what the last program printed.
fail() {
    echo "${BASH_SOURCE[-1]}:${BASH_LINENO[-2]}: $*" >&2
    tail -n 20 "$work/out" "$work/err" >&2 2>/dev/null || true
    exit 1
}

skip() {
    echo "skipped: $*"
    exit 77
}

# expect STATUS COMMAND...: runs the command, leaving what it prints in $work/out and $work/err.
expect() {
    local status=0
    "${@:2}" >"$work/out" 2>"$work/err" || status=$?
    ((status == $1)) || fail "exit status $status, not $1, from: ${*:2}"
}

# printed PATTERN and complained PATTERN: whether stdout or stderr has a line that matches the extended expression.
printed() { grep -qE -- "$1" "$work/out"; }
complained() { grep -qE -- "$1" "$work/err"; }
silent() { [[ ! -s $work/err ]]; }

# check COMMAND...
check() { "$@" || fail "not true: $*"; }
not() { ! "$@"; }

# wait_until COMMAND...: tries it again and again. The limit only keeps a broken test from hanging.
wait_until() {
    local limit=$((SECONDS + 90))
    until "$@"; do
        ((SECONDS < limit)) || fail "never came true: $*"
        [[ -z $game_process ]] || game_is_running || "$@" || fail "the game ended before this came true: $*"
        sleep 0.05
    done
}

# start_display [WxH]: a bare X server of the test's own, with no window manager.
start_display() {
    command -v Xvfb >/dev/null || skip "Xvfb is not installed"
    command -v xdotool >/dev/null || skip "xdotool is not installed"

    Xvfb -displayfd 3 -screen 0 "${1:-1280x720}x24" -nolisten tcp -noreset 3>"$work/display" 2>"$work/display.log" &
    display_process=$!
    wait_until test -s "$work/display"
    DISPLAY=:$(<"$work/display")
    export DISPLAY
}

# start_game COMMAND...: runs it in the background, printing to $work/out and $work/err.
start_game() {
    : >"$work/out"
    : >"$work/err"
    "$@" >>"$work/out" 2>>"$work/err" &
    game_process=$!
}

game_is_running() { kill -0 "$game_process" 2>/dev/null; }

find_window() { window=$(xdotool search --onlyvisible --pid "$game_process" 2>/dev/null); }

# start_window COMMAND...: start_game, then waits for its window, whose id is left in $window.
start_window() {
    start_game "$@"
    wait_until find_window
}

# expect_exit STATUS: waits for the game to end.
expect_exit() {
    local status=0
    wait_until not game_is_running
    wait "$game_process" 2>/dev/null || status=$?
    game_process=
    ((status == $1)) || fail "the game's exit status was $status, not $1"
}

# stop_game: asks it to end, as Ctrl+C would, and expects a clean exit.
stop_game() {
    kill -TERM "$game_process"
    expect_exit 0
}
