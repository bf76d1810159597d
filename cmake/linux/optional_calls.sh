#!/usr/bin/env bash
# usage: optional_calls.sh OUT COMPILER ARCHIVE LIBRARY...
# Lists the functions of each library that the archive calls, for packaging/linux/optional_libraries.c.
set -euo pipefail
export LC_ALL=C

out=$1 compiler=$2 archive=$3

# A package's files are older than its installation, so their times cannot tell whether it has changed.
stamp="/* $(cat "$0" "$archive" | cksum) */"
! grep -qsxF "$stamp" "$out" || exit 0

mkdir -p "$(dirname "$out")"
wanted=$(nm --undefined-only --format=just-symbols --quiet "$archive" | sort -u)

for name in "${@:4}"; do
    library=$("$compiler" "-print-file-name=lib$name.so")
    soname=$(objdump -p "$library" | awk '$1 == "SONAME" { print $2 }')
    nm -D --defined-only --format=just-symbols "$library" | sed 's/@.*//' | sort -u | comm -12 - <(echo "$wanted") |
        sed "s/.*/CALL(\"$soname\", &)/"
done | awk '!seen[$2]++' >"$out"
echo "$stamp" >>"$out"
