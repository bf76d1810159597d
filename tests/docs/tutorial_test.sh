#!/usr/bin/env bash
# Follows the tutorials: saves each block of Lua under the name on its fence, and runs each block of shell.
source tests/support/shell.sh

follow() {
    awk '
        /^```lua ./ { print "mkdir -p \"$(dirname " $2 ")\"; cat >" $2 " <<\"END\""; block = "lua"; next }
        /^```sh$/ { block = "sh"; next }
        /^```$/ { if (block == "lua") print "END"; block = "" }
        block != "" { print }
    ' "$1" >"$work/steps.sh"

    PATH=$build:$PATH expect 0 env -C "$work" bash -e steps.sh
    check printed '^All is well'
    check printed 'no problems'
    check silent
    check test -s "$work/$2"
}

follow docs/tutorial.md coins/coins.png
follow docs/tutorial-3d.md gems/gems.png
