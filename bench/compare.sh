#!/usr/bin/env bash
# Runs workloads on Integral and on its peers, back to back, and prints a table. `./dev bench` builds and calls it.
set -euo pipefail
export LC_ALL=C

here=$(dirname "$(readlink -f "$0")")
bench=$(readlink -f "${ITG_BUILD:-$here/../build}")/bench
jolt=${JOLT_PREFIX:-${TMPDIR:-/tmp}/integral-peers-$UID/jolt}

# The share of the faster rival's time that each workload should stay within.
declare -A targets=([broadphase]=0.5 [narrowphase]=0.3 [raycast]=0.8 [pile]=0.7 [models]=0.1 [skinning]=0.5 [tree]=0.75
    [sprites]=1.0 [startup]=0.85)

usage() {
    echo "usage: [SCALE=N] ./dev bench [WORKLOAD...]"
    echo "The workloads, all of which run by default: $("$bench" --list | xargs)"
}

# Jolt is not in Debian. It goes into the peers' cache folder, so it needs no privileges.
fetch_jolt() {
    [[ ! -f $jolt/lib/libJolt.so ]] && command -v micromamba >/dev/null || return 0
    echo "bench: installing Jolt from conda-forge into $jolt" >&2
    micromamba create -y -q -p "$jolt" -c conda-forge jolt-physics=5.5.0 >&2 || true
}

# Prints a JSON line for Integral, and then one for each peer. A missing peer says on stderr how to install it.
measure() {
    local status=0
    (cd "$here/.." && "$bench" "$1")
    grep -q "^### $1 " "$here/peers/README.md" || return 0
    bash "$here/peers/run" "$1" || status=$?
    ((status == 0 || status == 3))
}

workloads=("$@")
((${#workloads[@]} > 0)) || mapfile -t workloads < <("$bench" --list)
for workload in "${workloads[@]}"; do
    [[ $workload != --help ]] || { usage && exit 0; }
    grep -qxF -- "$workload" <("$bench" --list) || { usage >&2 && exit 2; }
done

fetch_jolt
status=0
for workload in "${workloads[@]}"; do
    results=$(measure "$workload") || status=1
    awk -v target="${targets[$workload]:-}" -f "$here/table.awk" <<<"$results" || status=1
done
exit $status
