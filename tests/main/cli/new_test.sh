#!/usr/bin/env bash
# `integral new`.
source tests/support/shell.sh
cd "$work"

expect 0 "$integral" new 'тест/洞窟 1'
check grep -q '"name": "洞窟 1"' 'тест/洞窟 1/game.json'
for file in .gitignore .luarc.json .types/itg.lua; do
    check test -s "тест/洞窟 1/$file"
done
expect 0 "$integral" check 'тест/洞窟 1'
check silent

# It refuses to go where something else is.
mkdir taken
echo mine >taken/notes.txt
expect 1 "$integral" new taken
check complained '^taken: .*not empty'
check test "$(ls -A taken)" = notes.txt

expect 1 "$integral" new taken/notes.txt
expect 1 "$integral" new taken/notes.txt/game
check test "$(<taken/notes.txt)" = mine

# A fresh clone is empty enough, and keeps what it has.
mkdir -p clone/.git
echo '*.bak' >clone/.gitignore
expect 0 "$integral" new clone
check test "$(<clone/.gitignore)" = '*.bak'

# With no room for the files, not even the folders are left.
without_room() (
    trap '' XFSZ
    ulimit -f 1
    "$@"
)
expect 1 without_room "$integral" new cramped/game
check not test -e cramped
