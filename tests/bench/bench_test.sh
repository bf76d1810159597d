#!/usr/bin/env bash
# The workloads must do the peers' work, or their times mean nothing. Nothing here is timed.
source tests/support/shell.sh

expect 0 "$build/bench" --help
check printed '^  raycast '
expect 2 "$build/bench" raycats
check complained 'no workload called "raycats"'
expect 2 env SCALE=0 "$build/bench" raycast

# These checks are what Bullet and Jolt give.
expect 0 env -u SCALE "$build/bench" broadphase
check printed '^\{"workload":"broadphase","peer":"integral","ms":[0-9.]+,"check":1045510\}$'
expect 0 env -u SCALE "$build/bench" raycast
check printed '"check":15506[23],"mean_distance":27.283'
expect 0 env -u SCALE "$build/bench" narrowphase
check printed '"check":4099[12][0-9],"mean_depth":0.422'

# table CHECK: Integral beside a faster and a slower rival, and a library that is not one.
table() {
    printf '{"workload":"raycast","peer":"%s","ms":%s,"check":%s}\n' \
        integral 9 "$1" bullet 30 100000 jolt 10 100000 embree 4 100000 | LC_ALL=C awk -v target=0.8 -f bench/table.awk
}
expect 0 table 100005
check printed "0.90 of jolt's time; the target of 0.8 is MISSED"
expect 1 table 100020
check printed DIFFERS
