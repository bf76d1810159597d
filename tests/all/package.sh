#!/usr/bin/env bash
# The Debian package, unpacked far from the checkout: it makes, plays and exports a game, and a game in C builds against it.
source tests/support/shell.sh

expect 0 cpack --config "$build/CPackConfig.cmake" -B "$work/package"
expect 0 dpkg-deb --field "$work"/package/integral_*.deb Depends
check printed libsdl2-2.0-0
check printed libegl1
expect 0 dpkg-deb --extract "$work"/package/integral_*.deb "$work"
usr=$work/usr

mkdir "$work/empty"
cd "$work/empty"
PATH=$usr/bin:$PATH
for kind in "" --3d; do
    expect 0 integral new "game$kind" $kind
    expect 0 integral run "game$kind" --headless --ticks 60 --monkey 1 --size 160x90 --screenshot "$work/game$kind.png" --hash
    check silent
    check test -s "$work/game$kind.png"
done
cp "$work/out" "$work/hash"
expect 0 integral export game--3d out --target linux
expect 0 out/game --headless --ticks 60 --monkey 1 --size 160x90 --hash
check cmp "$work/out" "$work/hash"

check test -f "$usr/share/integral/templates/2d/game.json"
check grep -q 'integral export' "$usr/share/man/man1/integral.1"
check grep -q '^complete ' "$usr/share/bash-completion/completions/integral"

# laps PROGRAM: the example's own component runs.
laps() {
    expect 0 "$1" orbit/game --headless --ticks 600 --param laps=1
    check printed 'lap 1$'
}

cp -r "$usr/share/integral/examples/orbit" orbit
read -ra flags < <(PKG_CONFIG_PATH=$(dirname "$(find "$usr" -name integral.pc)") pkg-config --cflags --libs integral)
expect 0 cc -Wall -Werror orbit/main.c -o by-pkg-config "${flags[@]}"
laps ./by-pkg-config

cat >orbit/CMakeLists.txt <<'TEXT'
cmake_minimum_required(VERSION 3.21)
project(Orbit C)
find_package(Integral REQUIRED)
add_executable(orbit main.c)
target_link_libraries(orbit PRIVATE Integral::integral)
TEXT
expect 0 cmake -S orbit -B by-cmake -G Ninja -DCMAKE_PREFIX_PATH="$usr"
expect 0 cmake --build by-cmake
laps by-cmake/orbit

# Every header stands alone, and needs nothing that is not installed.
for header in "$usr"/include/integral/*.h; do
    expect 0 cc -fsyntax-only -I "$usr/include" -x c "$header"
done
