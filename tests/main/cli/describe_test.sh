#!/usr/bin/env bash
# The man page and Bash's completion.
source tests/support/shell.sh

expect 0 "$integral" describe man
check printed '^\.SS "integral run DIR"$'
check printed '^\\fB\\-\\-size \\fIWxH\\fR$'
expect 2 "$integral" describe tcsh

expect 0 "$integral" describe bash
# shellcheck disable=SC1091
source "$work/out"

# offers EXPECTED WORD...: the last word is the one being completed.
offers() {
    COMP_WORDS=(integral "${@:2}") COMP_CWORD=$(($# - 1))
    _integral || true
    [[ ${COMPREPLY[*]} == "$1" ]] || fail "for '${*:2}' it offers '${COMPREPLY[*]}'"
}

offers export exp
offers --headless run game --head
offers "windows web" export a b --target w
offers "" run game --screenshot ""
offers "" run ""
offers "man bash" describe ""
