#!/usr/bin/env bash
# Every link in the manual leads to a file, and to a heading if it names one. The README lists every page.
source tests/support/shell.sh

headings() { sed -nE 's/^#+ //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'; }

count=0
for page in README.md docs/*.md games/*/README.md; do
    while read -r link; do
        target=$(dirname "$page")/${link%%#*}
        [[ $link != \#* ]] || target=$page
        [[ -e $target ]] || fail "$page: $link leads nowhere"
        [[ $link != *#* ]] || grep -qxF -- "${link#*#}" <(headings "$target") || fail "$page: $link has no such heading"
        count=$((count + 1))
    done < <(sed "s/\`[^\`]*\`//g" "$page" | grep -oE '\]\([^) ]+\)' | sed -E 's/^..(.*).$/\1/' | grep -v '^https\?:')
    [[ $page != docs/* ]] || check grep -qF "($page)" README.md
done
check test "$count" -gt 100
