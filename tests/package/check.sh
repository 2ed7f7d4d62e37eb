#!/usr/bin/env bash
# Usage: check.sh JOBS, with the project's files listed on standard input.
# Packages a copy of the project and deletes the copy. Then builds and runs an outside program in each way.
set -euo pipefail
export CMAKE_GENERATOR=Ninja CMAKE_BUILD_PARALLEL_LEVEL=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

quietly() {
    "$@" >"$work/log" 2>&1 || { cat "$work/log" >&2 && return 1; }
}

expect_walk() {
    "${@:2}" | grep -E '^Walked 3\.[0-9] m, with the head 1\.[56] m up\.$' | sed "s/^/$1: /"
}

# Takes an installation, and links ./walk by the line that the manual gives.
link_by_pkg_config() {
    local flags
    PKG_CONFIG_PATH=$(dirname "$(find "$work/$1" -name amble.pc)")
    export PKG_CONFIG_PATH
    read -ra flags < <(pkg-config --cflags --libs amble)
    cc outside/walk.c "${flags[@]}" -Wl,-rpath,"$(pkg-config --variable libdir amble)" -o walk
}

mkdir "$work/checkout" "$work/outside" "$work/prefix"
xargs cp --parents -t "$work/checkout"
cd "$work"
quietly git -C checkout init --initial-branch main
git -C checkout add --all
quietly git -C checkout -c user.name=test -c user.email=test@example.invalid commit --message Release
quietly git clone --bare checkout amble.git
quietly cmake -S checkout -B checkout/build -DCMAKE_BUILD_TYPE=None # Unoptimised, which builds soonest.
quietly cmake --build checkout/build
quietly cpack --config checkout/build/CPackConfig.cmake -B packages
tar -xzf packages/amble-*.tar.gz --strip-components 1 -C prefix
cp checkout/tests/package/CMakeLists.txt outside
rm -rf checkout packages

# The host uses a name that the library has inside, and includes every header from C++.
cp prefix/share/amble/examples/walk.c outside
echo 'int mover_step, graph_begin;' >outside/own_symbols.c
(cd prefix/include && printf '#include <%s>\n' amble/*.h) >outside/headers.cpp
echo 'uint32_t (*linked_as_c)(const amble_pack *) = amble_pack_joint_count;' >>outside/headers.cpp
c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror -Iprefix/include -fsyntax-only outside/headers.cpp

quietly cmake -S outside -B found -DCMAKE_PREFIX_PATH="$work/prefix"
quietly cmake --build found
expect_walk 'find_package, static' found/walk found/starter.amble
expect_walk 'find_package, shared' found/walk_shared found/starter.amble

link_by_pkg_config prefix
expect_walk pkg-config ./walk "$(pkg-config --variable starter_pack amble)"

quietly cmake -S outside -B fetched -DAMBLE_URL="file://$work/amble.git" -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON \
    -DAMBLE_INSTALL=ON -DCMAKE_BUILD_TYPE=Debug -DCMAKE_DEBUG_POSTFIX=d
quietly cmake --build fetched
quietly cmake --install fetched --prefix runtime
rm -rf amble.git fetched/_deps
expect_walk FetchContent fetched/walk found/starter.amble
link_by_pkg_config runtime
expect_walk 'pkg-config, runtime only' ./walk found/starter.amble

echo '{"duration": 1, "input": [{"t": 0, "move": [0, 1]}]}' >walk.json
quietly prefix/bin/amble run walk.json
echo 'The installed program finds its starter pack.'
