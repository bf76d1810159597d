#!/usr/bin/env bash
# run.sh BUILD [TARGET...]: fuzzes each target for FUZZ_SECONDS, one to a core. `./dev fuzz` builds and calls it.
set -euo pipefail

build=$1
targets=("${@:2}")
((${#targets[@]} > 0)) || mapfile -t targets < <("$build/fuzz")

fuzz() {
    local scratch status=0 log=$build/$1.log
    scratch=$(mktemp -d -p "$([[ -w /dev/shm ]] && echo /dev/shm || echo "${TMPDIR:-/tmp}")")
    mkdir -p "$build/corpus/$1" "$build/findings"
    FUZZ_TARGET=$1 FUZZ_FOLDER=$scratch FUZZ_CORPUS=$build/corpus/$1 "$build/fuzz" "$build/corpus/$1" \
        -max_total_time="${FUZZ_SECONDS:-600}" -timeout=20 -rss_limit_mb=4096 -max_len=8192 \
        -artifact_prefix="$build/findings/$1-" >"$log" 2>&1 || status=$?
    rm -rf "$scratch"

    if ((status == 0)); then
        echo "$1: $(grep '^Done' "$log")"
    else
        echo "$1: FAILED; see $log. Once it is mended, copy the input from $build/findings to tests/fuzz/findings."
    fi
    return $((status != 0))
}

export -f fuzz
export build
# shellcheck disable=SC2016
printf '%s\n' "${targets[@]}" | xargs -n 1 -P "${FUZZ_JOBS:-$(nproc)}" bash -c 'fuzz "$1"' - || exit 1
