#!/usr/bin/env bash
# Follows docs/tutorial.md: saves each block of Lua under the name on its fence, and runs each block of shell.
source tests/support/shell.sh

awk '
    /^```lua ./ { print "mkdir -p \"$(dirname " $2 ")\"; cat >" $2 " <<\"END\""; block = "lua"; next }
    /^```sh$/ { block = "sh"; next }
    /^```$/ { if (block == "lua") print "END"; block = "" }
    block != "" { print }
' docs/tutorial.md >"$work/steps.sh"

cd "$work"
PATH=$build:$PATH expect 0 bash -e steps.sh
check printed '^All is well'
check printed 'no problems'
check silent
check test -s coins/coins.png
