#!/usr/bin/env bash
# Checks that builds give the same bits: platforms.sh JOBS BUILD... It needs build/amble, its pack, and
# write_trial and game in build/tests/platforms. Each BUILD is a name in `check`, below.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
jobs=$1
work=$root/build/tests/platforms
mkdir -p "$work"
cd "$work"

# Takes a build's name and its targets.
compile() {
    cmake --build "$1" --parallel 1 --config Release --target "${@:2}" >"$1.log" 2>&1 ||
        { grep -v '^\[' "$1.log" >&2; return 1; }
}

# Takes a build's name, its system, its processor, its compiler and more options for CMake.
build() {
    local cross=()
    [[ $2 == native ]] || cross=(-DCMAKE_SYSTEM_NAME="$2" -DCMAKE_SYSTEM_PROCESSOR="$3")
    cmake -S "$root" -B "$1" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=Release -DAMBLE_TOOLS=OFF \
        -DAMBLE_STRICT=ON -DCMAKE_C_COMPILER="$4" "${cross[@]}" "${@:5}" >/dev/null
    compile "$1" check_platform_{0,128,256} game game_flushing
}

# Builds tests/platforms/host, which adds Amble as a subdirectory. Takes a build's name and options for CMake.
build_host() {
    cmake -S "$root/tests/platforms/host" -B "$1" --log-level=WARNING "${@:2}" >/dev/null
    compile "$1" game
}

# Takes a build's name, its game, the floating-point mode that the game runs in, and perhaps a recording.
play() {
    local line
    line=$("${runner[@]}" "$1/$2${suffix:-}" starter.amble body.amble "${@:3}" | tr -d '\r') ||
        { echo "platforms: $1 fails in the game's mode \"$3\", with status $?" >&2; return 1; }
    printf 'platforms: %-12s %-7s %s\n' "$1" "$3" "$line"
    [[ $line == "$(<game.txt)" ]] || { echo "platforms: the plain build gives $(<game.txt)" >&2; return 1; }
}

# Takes a build's name, a vector width, a thread count and a stride, which at 1 plays every scene.
try() {
    local line program=("${runner[@]}" "$1/tests/platforms/check_platform_$2${suffix:-}")
    "${program[@]}" dressed.amble scenes modules.recording modules.scenes >/dev/null ||
        { echo "platforms: $1 fails with the example modules at $2 bits, with status $?" >&2; return 1; }
    line=$("${program[@]}" starter.amble trial trial.recording trial.scenes "$4" "$3" | tr -d '\r') ||
        { echo "platforms: $1 fails at $2 bits, with status $?" >&2; return 1; }
    printf 'platforms: %-12s %s\n' "$1" "$line" | tee -a results.txt
}

# Strides that are no multiple of 3 take in every controller.
check() {
    local runner=() suffix controller
    case $1 in
    gcc)
        build gcc native x86_64 gcc
        "$root/scripts/check_state.py" gcc/tests/platforms/check_platform_0 starter.amble
        try gcc 0 1 1
        try gcc 128 2 1
        try gcc 256 5 1
        play gcc tests/platforms/game trap
        for controller in 0 1 2; do
            gcc/tests/platforms/check_platform_256 starter.amble soak "$controller" | sed 's/^/platforms: soak: /'
        done
        ;;
    clang)
        build clang native x86_64 clang
        try clang 0 1 1
        try clang 128 1 1
        try clang 256 3 1
        play clang tests/platforms/game trap
        ;;
    arm64)
        build arm64 Linux aarch64 aarch64-linux-gnu-gcc -DCMAKE_EXE_LINKER_FLAGS=-static
        runner=(qemu-aarch64)
        try arm64 128 2 1
        try arm64 0 1 11
        play arm64 tests/platforms/game_flushing flush
        ;;
    wasm)
        build wasm Generic wasm32 clang --toolchain "$root/cmake/wasm32.cmake"
        # With its fast calls into WASI, Node 20 can crash after a long run.
        runner=(node --no-warnings --no-turbo-fast-api-calls --experimental-wasi-unstable-preview1
            "$root/tests/run_wasi.mjs")
        try wasm 128 1 1
        try wasm 0 1 1
        play wasm tests/platforms/game plain
        ;;
    windows)
        build windows Windows x86_64 x86_64-w64-mingw32-gcc -DCMAKE_EXE_LINKER_FLAGS=-static
        runner=(env WINEPREFIX="$work/wine" WINEDEBUG=-all wine) suffix=.exe
        try windows 0 1 1
        try windows 128 2 1
        try windows 256 3 1
        play windows tests/platforms/game trap
        ;;
    host-gcc)
        # Debian's gcc-multilib would provide the kernel's headers, but it conflicts with the ARM64 compiler.
        build_host host-gcc -G Ninja -DCMAKE_C_COMPILER=gcc -DCMAKE_BUILD_TYPE=Release \
            -DCMAKE_C_FLAGS="-m32 -idirafter /usr/include/x86_64-linux-gnu" -DCMAKE_C_FLAGS_RELEASE=-Ofast \
            -DHOST_OPTIONS='-flto;-fsingle-precision-constant;-fvisibility=default'
        play host-gcc game flush trial.recording
        ;;
    host-clang)
        # The tools are only configured, which finds any target or file that clashes with the host's.
        build_host host-clang -G 'Ninja Multi-Config' -DCMAKE_C_COMPILER=clang -DCMAKE_C_FLAGS=-ffast-math \
            -DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld -DHOST_OPTIONS='-ffast-math;-Weverything' \
            -DAMBLE_TOOLS=ON -DAMBLE_INSTALL=ON
        play host-clang game flush trial.recording
        ;;
    *)
        echo "platforms: there is no build \"$1\"" >&2
        return 1
        ;;
    esac
}

if [[ $jobs == --one ]]; then
    check "$2"
    exit
fi

scenarios=("$root"/tests/scenarios/*.json)
if [[ -d ${AMBLE_TEST_DATA:-/nonexistent}/../scenarios ]]; then
    scenarios+=("$AMBLE_TEST_DATA"/../scenarios/*/*.json)
else
    echo "platforms: there are no scenarios beside AMBLE_TEST_DATA, so only the project's own are played" >&2
fi
trap 'rm -f {trial,modules}.{recording,scenes} dressed.{glb,amble} results.txt game.txt' EXIT
: >results.txt
cp "$root/build/starter.amble" "$root/tests/release/2/body.amble" .
./game starter.amble body.amble plain >game.txt
./write_trial starter.amble trial.recording trial.scenes "${scenarios[@]}"
"$root/build/amble" starter --dressed -o dressed.glb >/dev/null
"$root/build/amble" bake --quiet --character dressed.glb --no-character-clips -o dressed.amble
./write_trial dressed.amble modules.recording modules.scenes "$root/tests/platforms/modules.json"
printf '%s\n' "${@:2}" | xargs -P "$jobs" -n 1 "$root/scripts/platforms.sh" --one
if (($(awk '{ print $NF }' results.txt | sort -u | wc -l) > 1)); then
    echo "platforms: the crowds' hashes differ" >&2
    exit 1
fi
echo "platforms: ${#scenarios[@]} scenarios, the example modules, the crowd and the game give the same bits on all" >&2
