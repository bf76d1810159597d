#!/usr/bin/env bash
# usage: web.sh [PATTERN]
# Exports games for the web, and has web/cases.js play and edit them in headless Chromium. Its pictures are left in
# build/web-pictures.
source tests/support/shell.sh
[[ -f $build/players/web/plain/game.wasm ]] || skip "there is no web player; ./dev players web builds it"
CHROMIUM=${CHROMIUM:-$(command -v chromium)} || skip "chromium is not installed"

driver=$build/web-driver site=$work/site
mkdir -p "$driver" "$site" "$build/web-pictures"
if ! cmp -s tests/all/web/package.json "$driver/package.json" || [[ ! -d $driver/node_modules ]]; then
    cp tests/all/web/package.json "$driver"
    expect 0 npm install --prefix "$driver" --ignore-scripts --no-audit --no-fund --no-package-lock
fi

# export_game NAME FOLDER [OPTION...]
export_game() { expect 0 "$integral" export "$2" "$site/$1" --target web "${@:3}"; }

# copy_probe NAME [SED_SCRIPT]: the probe, with its settings changed.
copy_probe() {
    cp -r tests/all/web/probe "$work/$1"
    cp examples/sound/sounds/spark.wav "$work/$1"
    sed -i "${2:-}" "$work/$1/game.json"
}

# record NAME FOLDER TICKS
record() {
    export_game "$1" "$2"
    expect 0 "$integral" run "$2" --headless --ticks "$3" --monkey 1 --exact --record "$site/$1.replay" \
        --hashes "$site/$1.hashes"
}

copy_probe probe
copy_probe upright 's/"name": .*/"name": "Upright", "input": {"orientation": "portrait"},/'
copy_probe arithmetic
cp tests/all/web/arithmetic.lua "$work/arithmetic/scripts/probe.lua"

export_game probe "$work/probe"
export_game upright "$work/upright"
export_game editor "$work/probe" --editor
export_game cut "$work/probe"
truncate -s -1 "$site/cut/game.pack"
record ember games/ember "${TICKS:-1200}"
record depot games/depot "${TICKS:-1200}"
record arithmetic "$work/arithmetic" 300

size=$(find "$site/probe" -maxdepth 1 -type f ! -name game.pack -exec gzip -c {} + | wc -c)
echo "The player is $size bytes, gzipped"
check test "$size" -lt 3000000

CHROMIUM=$CHROMIUM INTEGRAL=$integral NODE_PATH=$driver/node_modules \
    node tests/all/web/cases.js "$site" "$build/web-pictures" "${1:-}"
