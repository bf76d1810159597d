#!/usr/bin/env bash
# usage: sources.sh FOLDER PACKAGE...
# Unpacks each Debian source package as FOLDER/sources/PACKAGE, unless it is there. They come from wherever the system's own
# packages do, and the system's lists are left alone.
set -euo pipefail

mkdir -p "$1/sources" "$1/apt/lists/partial" "$1/apt/cache"
folder=$(readlink -f "$1")
shift

own=(-qq -o "Dir::Etc::SourceList=$folder/apt/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o "Dir::State::Lists=$folder/apt/lists" -o "Dir::Cache=$folder/apt/cache" -o "APT::Sandbox::User=$(id -un)")

read_lists() {
    # shellcheck disable=SC2016 # apt expands these
    apt-get indextargets --format '$(REPO_URI) $(RELEASE) $(COMPONENT)' 'Origin: Debian' 'Component: main' |
        sort -u | sed 's/^/deb-src /' >"$folder/apt/sources.list"
    if [[ ! -s $folder/apt/sources.list ]]; then
        echo "apt knows of no Debian archive to take sources from; run apt-get update" >&2
        exit 1
    fi
    apt-get "${own[@]}" update >&2
}

# The newest version that can be had: a mirror does not always hold all that it lists.
fetch() {
    local partial=$folder/sources/.partial version
    for version in $(apt-cache "${own[@]}" showsrc --only-source "$1" | sed -n 's/^Version: //p' | sort -ruV); do
        rm -rf "$partial" && mkdir "$partial"
        if (cd "$partial" && apt-get "${own[@]}" source --only-source "$1=$version" >/dev/null 2>"$folder/apt/errors"); then
            mv "$partial"/*/ "$folder/sources/$1"
            rm -r "$partial"
            return
        fi
        echo "The source of $1 $version cannot be had: $(head -n 1 "$folder/apt/errors")" >&2
    done
    echo "No source of $1 could be fetched" >&2
    exit 1
}

exec 9>"$folder/apt/lock"
flock 9
for package in "$@"; do
    [[ ! -d $folder/sources/$package ]] || continue
    [[ -n ${listed:-} ]] || read_lists
    listed=yes
    echo "Fetching the source of $package" >&2
    fetch "$package"
done
