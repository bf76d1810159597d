#!/usr/bin/env bash
# Holds the floors of docs/architecture.md: a folder includes only itself and those before it in this list, and each
# outside library stays in the folders that own it.
set -euo pipefail

order=(core/{base,geometry,assets,draw,input,scene}
    sim/{content,document,places,ui,physics,navigation,lighting,weather,animation,handles,game}
    device/{platform,gpu,render,audio,net} runtime/{script,api,app} tools/{import,routes,export,editor} main/{player,cli})
declare -A rank home=(['SDL[_.]']='^device/' ['GLES']='^device/gpu$' ['(lua|lauxlib|lualib)\.h']='^runtime/script$'
    ['imgui']='^tools/editor$')
for i in "${!order[@]}"; do rank[${order[i]}]=$i; done

faults=0 checked=0
fault() { echo "$1" >&2 && faults=$((faults + 1)); }

while IFS=: read -r file line; do
    IFS=/ read -r _ floor name _ <<<"$file"
    folder=$floor/$name checked=$((checked + 1))
    [[ -n ${rank[$folder]:-} ]] || fault "$file: $folder is on no floor"

    if [[ $line =~ \"([a-z]+/[a-z]+)/ ]]; then
        ((${rank[${BASH_REMATCH[1]}]:-999} <= ${rank[$folder]:-0})) || fault "$file: $line reaches up"
    elif [[ $line == *\"* && $line != *\"integral/* ]]; then
        fault "$file: $line should be written from src/, as floor/folder/file.h"
    fi
    for library in "${!home[@]}"; do
        [[ ! $line =~ \<$library || $folder =~ ${home[$library]} ]] || fault "$file: $line does not belong here"
    done
done < <(grep -r '^#include' src)

! grep -rn '^#include "' include | grep -v '"integral/' || fault "a public header includes a private one"
((checked > 0 && faults == 0))
