#!/bin/bash
# Makes the recordings in tests/release/1/actions with release 1.0. See ../README.md.
# Usage: make.sh SOURCES_OF_1.0 ITS_BUILD_FOLDER OUTPUT_FOLDER
set -euo pipefail

here=$(dirname "$(realpath "$0")")
sources=$1 build=$2 output=$3
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

cp "$here/actions.json" "$here/../1/person.glb" "$work"
"$build/amble" starter -o "$work/starter.glb"
"$build/amble" bake "$work/actions.json" -q -o "$output/pack.amble"
read -ra ode < <(pkg-config --libs ode)
cc -O1 -I"$sources/include" -I"$sources/adapters/ode" "$here"/*.c \
    "$build/adapters/ode/libamble_ode.a" "$build/src/libamble.a" "${ode[@]}" -lm -o "$work/maker"
(cd "$output" && "$work/maker" pack.amble)
