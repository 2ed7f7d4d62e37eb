/// Which vector instructions a kernel is built for, and which this processor has.
///
/// A kernel is written once, over the eight-lane operations of simd_lanes.h, and compiled once for each
/// level. Every level gives the same bits, so the choice is one of speed alone.
#ifndef AMBLE_MATH_SIMD_H
#define AMBLE_MATH_SIMD_H

#include "base/floats.h"

#include <stdint.h>

#if defined(__SSE2__) || defined(_M_X64)
#define SIMD_X86 1
#define SIMD_128_NAME "SSE2"
#elif defined(__aarch64__) || defined(_M_ARM64)
#define SIMD_NEON 1
#define SIMD_128_NAME "NEON"
#elif defined(__wasm_simd128__)
#define SIMD_128_NAME "SIMD128"
#endif

// Attributes, built-ins and assembly as GCC has them. clang-cl has them too, but does not define __GNUC__.
#if defined(__GNUC__) || defined(__clang__)
#define SIMD_GNU_C 1
#endif

enum {
    LANE_COUNT = 8,
    SLICE_AXES = 4
};

/// Eight points on a grid, along a slice of four of its axes, stored as two pairs.
typedef struct GridPoints {
    int16_t pairs[2][LANE_COUNT][2];
} GridPoints;

#define GRID_CELL(points, lane, axis) ((points)->pairs[(axis) / 2][lane][(axis) % 2])

/// A processor that has a level has all those before it.
typedef enum SimdLevel {
    SIMD_SCALAR,
    SIMD_128, ///< SSE2, NEON or WebAssembly's SIMD128.
    SIMD_256  ///< AVX2.
} SimdLevel;

/// Asks the processor, which takes microseconds: keep the answer.
/// Compile simd.c with AMBLE_SIMD_LIMIT as 0 or 128 to go no wider than that.
SimdLevel simd_best_level(void);

const char *simd_level_name(SimdLevel level);

#endif
