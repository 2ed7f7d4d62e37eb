#!/usr/bin/env bash
# Runs one fuzzer: fuzz.sh BUILD_FOLDER NAME SECONDS. Its corpus is temporary, and an input that fails is
# kept in the build folder, where the fuzzer takes it as an argument to repeat the failure.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
build=$1
name=$2
seconds=$3
longest=32768
export AMBLE_FUZZ_PACK=$root/build/starter.amble
corpus=$(mktemp -d)
trap 'rm -rf "$corpus"' EXIT

if [[ $name == pack ]]; then
    "$build/tests/fuzz/pack_seed" "$corpus/sample.amble"
    cp "$root"/tests/release/2/{pack,body}.amble "$corpus"
elif [[ $name == packet ]]; then
    longest=1024
    "$build/tests/fuzz/packet_seed" "$corpus"
elif [[ $name == recording ]]; then
    for controller in layered distance; do
        "$root/build/amble" run "$root/tests/fuzz/seeds/recording/short.json" --controller "$controller" \
            --record "$corpus/$controller" >/dev/null
    done
    for old in "$root"/tests/release/1/actions/*.rec; do
        "$build/tests/fuzz/recording_seed" "$old" "$longest" "$corpus/$(basename "$old")"
    done
    longest=131072 # Version 2 describes its pack and its state first.
elif [[ $name == save ]]; then
    cp "$root"/tests/release/2/saves/* "$corpus"
elif [[ $name == snapshot ]]; then
    longest=64 # It is a list of changes to a snapshot.
else
    cp "$root/tests/fuzz/seeds/$name"/* "$corpus"
fi
if [[ $name == fbx ]]; then
    for version in 7400 7500; do
        "$build/tests/fuzz/fbx_seed" "$corpus/arm.fbx" "$version" >"$corpus/$version.fbx"
    done
fi
if [[ $name == gltf && -d ${AMBLE_TEST_DATA:-} ]]; then
    find "$AMBLE_TEST_DATA/" \( -name '*.glb' -o -path '*Embedded*.gltf' \) -size -"$longest"c -exec cp {} "$corpus" \;
fi

log=$build/$name.log
TIMEFORMAT="fuzz: $name: %R s, with %U s of processor time"
time "$build/tests/fuzz/${name}_fuzzer" "$corpus" -max_total_time="$seconds" -max_len="$longest" -len_control=0 -timeout=20 \
    -artifact_prefix="$build/$name-" 2>"$log" || {
    tail -n 60 "$log" >&2
    exit 1
}
echo "fuzz: $name: $(grep -a '^#.*DONE' "$log")" >&2
