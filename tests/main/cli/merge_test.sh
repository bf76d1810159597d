#!/usr/bin/env bash
# Two people edit one sector, and git joins their work.
source tests/support/shell.sh
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
export GIT_{AUTHOR,COMMITTER}_NAME=test GIT_{AUTHOR,COMMITTER}_EMAIL=test@example.invalid

game=$work/game
in_git() { git -C "$game" "$@"; }

run_lua() {
    echo "$1" >"$work/edit.lua"
    expect 0 "$integral" script "$work/edit.lua" "$game"
}

# edit_on BRANCH LUA: makes the branch afresh from the first commit, with one saved edit.
edit_on() {
    in_git checkout -q -B "$1" first
    run_lua "$2 itg.edit.save()"
    in_git commit -qam "$1"
}

expect 0 "$integral" new "$game"
run_lua 'for i = 1, 20 do itg.edit.add{name = "old" .. i, position = {i, 20}} end itg.edit.save()'
in_git init -q -b first
in_git add -A
in_git commit -qm first

# With this many additions on each side, some are sure to be neighbours in the file.
edit_on ours 'for i = 1, 40 do itg.edit.add{name = "ours" .. i} end
    itg.edit.set(itg.find("old1"), "position", {-1, 0}) itg.edit.remove(itg.find("old2"))'
edit_on theirs 'for i = 1, 40 do itg.edit.add{name = "theirs" .. i} end
    itg.edit.set(itg.find("old1"), "angle", 90) itg.edit.set(itg.find("old3"), "position", {-3, 0})'
expect 0 in_git merge -q ours -m merged
run_lua 'for i = 1, 40 do assert(itg.find("ours" .. i) and itg.find("theirs" .. i)) end
    local old1 = itg.find("old1")
    assert(old1.position.x == -1 and math.abs(old1.angle - 90) < 1e-3)
    assert(not itg.find("old2") and itg.find("old3").position.x == -3)'

# Edits to different nodes need no help from the engine.
all_odd='for i = 1, 20, 2 do itg.edit.set(itg.find("old" .. i), "position", {i, 1}) end'
edit_on ours "$all_odd"
edit_on theirs "${all_odd/i = 1/i = 2}"
in_git config --unset merge.integral.driver
expect 0 in_git merge -q ours -m merged
run_lua 'for i = 1, 20 do assert(itg.find("old" .. i).position.y == 1) end'

# A true conflict is marked, and the engine says so.
edit_on ours 'itg.edit.set(itg.find("old1"), "position", {1, 1})'
edit_on theirs 'itg.edit.set(itg.find("old1"), "position", {2, 2})'
expect 1 in_git merge -q ours -m merged
expect 1 "$integral" check "$game"
check grep -qE 'main.json:[0-9]+: the file has conflict markers' "$work/out" "$work/err"
