#!/usr/bin/env bash
# clang-tidy on one file, for `./dev lint`. A file is passed over if it has passed before with the same text, the same
# project headers and the same checks.
set -euo pipefail

passed=${ITG_LINT_CACHE:-build/lint}
mapfile -t inputs < <(gcc -MM -MG -Iinclude -Isrc -Itests "$1" | tr ' ' '\n' | grep -E '^(include|src|tests|bench|examples)/')
key=$({ echo "$1" && cat .clang-tidy "$1" "${inputs[@]}"; } | sha256sum | cut -c1-32)
[[ ! -e $passed/$key ]] || exit 0

# The build folder knows nothing of another target's files.
how=(-p build "$1")
[[ $1 != *_windows.c ]] || how=("$1" -- --target=x86_64-w64-mingw32 --sysroot=/usr/x86_64-w64-mingw32 -std=c17 -Iinclude -Isrc
    -idirafter /usr/include)
[[ $1 != *_web.c ]] || how=("$1" -- -std=c17 -D_DEFAULT_SOURCE -Iinclude -Isrc)
clang-tidy-19 --quiet --extra-arg=-UNDEBUG "${how[@]}" 2> >(grep -v ' generated\.$' >&2)
mkdir -p "$passed"
touch "$passed/$key"
