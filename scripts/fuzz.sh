#!/usr/bin/env bash
# Runs one fuzzer: fuzz.sh BUILD_FOLDER NAME SECONDS. Its corpus is temporary, and an input that fails is
# kept in the build folder, where the fuzzer takes it as an argument to repeat the failure.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
build=$1
name=$2
seconds=$3
longest=32768
corpus=$(mktemp -d)
trap 'rm -rf "$corpus"' EXIT

if [[ $name == pack ]]; then
    "$build/fuzz/pack_seed" "$corpus/sample.amble"
else
    cp "$root/fuzz/seeds/$name"/* "$corpus"
fi
if [[ $name == gltf && -d ${AMBLE_TEST_DATA:-} ]]; then
    find "$AMBLE_TEST_DATA/" \( -name '*.glb' -o -path '*Embedded*.gltf' \) -size -"$longest"c -exec cp {} "$corpus" \;
fi

log=$build/$name.log
TIMEFORMAT="fuzz: $name: %R s, with %U s of processor time"
time "$build/fuzz/${name}_fuzzer" "$corpus" -max_total_time="$seconds" -max_len="$longest" -len_control=0 -timeout=20 \
    -artifact_prefix="$build/$name-" 2>"$log" || {
    tail -n 60 "$log" >&2
    exit 1
}
echo "fuzz: $name: $(grep '^#.*DONE' "$log")" >&2
