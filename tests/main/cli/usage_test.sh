#!/usr/bin/env bash
# Help, the version, and what a wrong command line gets.
source tests/support/shell.sh

expect 0 "$integral" --version
check printed '^integral [0-9]+\.[0-9]+\.[0-9]+$'

expect 0 "$integral" --help
mapfile -t commands < <(sed -nE 's/^  ([a-z]+) .*/\1/p' "$work/out")
check test "${#commands[@]}" -ge 4
for command in "${commands[@]}"; do
    expect 0 "$integral" "$command" --help
    check printed "^usage: integral $command "
    check silent

    # The manual has every command and every option.
    check grep -q "integral $command" docs/commands.md
    while read -r option; do
        check grep -rq -- "$option" docs
    done < <(grep -oE '^  --[a-z]+' "$work/out")

    expect 2 "$integral" "$command"
    check complained 'is missing'
    check not printed .
done

# wrong PATTERN ARGUMENT...
wrong() {
    expect 2 "$integral" "${@:2}"
    check complained "$1"
}

wrong '^usage'
wrong "did you mean 'check'" chekc game
wrong "did you mean '--headless'" run game --hedless
wrong "'more' is one argument too many" run game more
wrong 'needs a value' run game --ticks
wrong 'needs a value' run game --screenshot --headless
wrong 'takes no value' run game --hash=1
wrong "whole number, not '1.5'" run game --ticks 1.5
wrong 'at least 0' run game --ticks -1
wrong 'whole number' run game --monkey=banana
wrong 'NAME=VALUE' run game --param speed
for size in 640 0x10 10x-1 640x480x2 99999x10 x; do
    wrong 'such as 1280x720' run game --size "$size"
done
