#!/usr/bin/env bash
# Compiles the runtime for systems that cannot be run here, and checks that no multiply-add in it is fused:
# cross.sh JOBS BUILD.... It needs zig in build/zig. Each BUILD is a name in `check`, below.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "$root/build/cross"
cd "$root/build/cross"

# x86's vfmadd231ss and vfmsubadd132ps; ARM's fmadd, fnmsub, fmla and fcmla.
fused='^ *[0-9a-f]+:\s+(v?fn?m(add|sub)|fc?ml[as])'
multiply='^ *[0-9a-f]+:\s+(v?mul[sp]s|fmul)'

# Takes a build's name, its type, its target and options for CMake.
build() {
    cmake -S "$root" -B "$1" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE="$2" -DAMBLE_TOOLS=OFF \
        -DAMBLE_STRICT=ON "${@:4}" >/dev/null
    cmake --build "$1" --parallel 1 --target "$3" >"$1.log" 2>&1 || { grep -v '^\[' "$1.log" >&2; return 1; }
}

# Takes a build's name and its object files, libraries or programs.
count_fused() {
    local listing=$1.txt count multiplies
    llvm-objdump --disassemble --no-show-raw-insn "${@:2}" >"$listing"
    count=$(grep -cE "$fused" "$listing" || true)
    multiplies=$(grep -cE "$multiply" "$listing" || true)
    printf 'cross: %-16s %5d multiplies, %d fused\n' "$1" "$multiplies" "$count"
    ((multiplies > 0 && count == 0)) || { echo "cross: see $PWD/$listing" >&2; return 1; }
    rm "$listing"
}

# Takes a build's name, its type, its processor and more flags. Unless told otherwise, zig first spends 20 s on
# support libraries that are not needed.
macos() {
    export ZIG_GLOBAL_CACHE_DIR=$PWD/zig-cache
    CFLAGS="-rtlib=none -fno-sanitize=undefined ${*:4}" build "$1" "$2" game -DCMAKE_SYSTEM_NAME=Darwin \
        -DCMAKE_SYSTEM_PROCESSOR="$3" -DCMAKE_C_COMPILER="$root/build/zig/bin/zig;cc;-target;$3-macos" \
        -DCMAKE_AR="$(command -v llvm-ar)" -DCMAKE_RANLIB="$(command -v llvm-ranlib)"
    count_fused "$1" "$1/libamble.a"
}

# The same arguments.
windows() {
    CFLAGS=${*:4} build "$1" "$2" amble_static --toolchain "$root/tests/platforms/clang-cl.cmake" \
        -DCMAKE_SYSTEM_PROCESSOR="$3"
    count_fused "$1" "$1/amble_static.lib"
}

# Compiles the mathematics as another build system would, with none of Amble's flags, which leaves contraction to
# the source. Takes a build's name and the compiler's command.
bare() {
    rm -rf "$1" && mkdir "$1"
    # The sources' paths are relative, because clang-cl takes one that starts with a slash for an option.
    (cd "$1" && "${@:2}" -O2 -I "$root/include" -I "$root/src" -c ../../../src/{math/*,pose/kernels_0}.c)
    count_fused "$1" "$1"/*
}

# x86 builds could fuse only if told that the processor can. clang-cl's is not told, because it must then compile
# the AVX2 kernels with no flag for them.
check() {
    case $1 in
    macos-x86-64) macos "$1" Debug x86_64 -march=x86_64_v3 ;;
    macos-arm64) macos "$1" Release aarch64 -ffast-math ;;
    clang-cl-x64) windows "$1" Debug x86_64 ;;
    clang-cl-arm64) windows "$1" Release aarch64 /fp:fast -Wno-overriding-t-option ;;
    bare-gcc) bare "$1" aarch64-linux-gnu-gcc ;;
    bare-clang-cl)
        bare "$1" "$(llvm-config --bindir)/clang-cl" --target=aarch64-pc-windows-msvc /fp:precise \
            /imsvc /usr/share/mingw-w64/include "/FI$root/tests/platforms/mingw_headers.h"
        ;;
    *)
        echo "cross: there is no build \"$1\"" >&2
        return 1
        ;;
    esac
}

if [[ $1 == --one ]]; then
    check "$2"
else
    printf '%s\n' "${@:2}" | xargs -P "$1" -n 1 "$root/scripts/cross.sh" --one
fi
