/// The operations of simd_scalar.h in two 128-bit registers.
#ifndef AMBLE_MATH_SIMD_HALVES_H
#define AMBLE_MATH_SIMD_HALVES_H

#if defined(SIMD_X86)
#include "math/simd_sse2.h"
#elif defined(SIMD_NEON)
#include "math/simd_neon.h"
#else
#include "math/simd_wasm.h"
#endif

typedef struct Lanes {
    Half low, high;
} Lanes;

SIMD_INLINE Lanes lanes_all(float value)
{
    return (Lanes){half_all(value), half_all(value)};
}

SIMD_INLINE Lanes lanes_load(const float *values)
{
    return (Lanes){half_load(values), half_load(values + 4)};
}

SIMD_INLINE void lanes_store(float *out, Lanes a)
{
    half_store(out, a.low);
    half_store(out + 4, a.high);
}

/// Defines an operation on two Lanes as the same operation on each pair of halves.
#define ON_BOTH_HALVES(lanes_operation, half_operation)                               \
    SIMD_INLINE Lanes lanes_operation(Lanes a, Lanes b)                               \
    {                                                                                 \
        return (Lanes){half_operation(a.low, b.low), half_operation(a.high, b.high)}; \
    }

ON_BOTH_HALVES(lanes_add, half_add)
ON_BOTH_HALVES(lanes_sub, half_sub)
ON_BOTH_HALVES(lanes_mul, half_mul)
ON_BOTH_HALVES(lanes_div, half_div)
ON_BOTH_HALVES(lanes_min, half_min)
ON_BOTH_HALVES(lanes_max, half_max)
ON_BOTH_HALVES(lanes_flip, half_flip)

SIMD_INLINE Lanes lanes_sqrt(Lanes a)
{
    return (Lanes){half_sqrt(a.low), half_sqrt(a.high)};
}

SIMD_INLINE unsigned lanes_at_most(Lanes a, Lanes b)
{
    return half_at_most(a.low, b.low) | half_at_most(a.high, b.high) << 4;
}

SIMD_INLINE Lanes lanes_gather_shorts(const int16_t *shorts, const uint8_t indices[LANE_COUNT])
{
    return (Lanes){half_gather_shorts(shorts, indices), half_gather_shorts(shorts, indices + 4)};
}

SIMD_INLINE Lanes lanes_load_twice(const float *values)
{
    return (Lanes){half_load(values), half_load(values)};
}

SIMD_INLINE Lanes lanes_halves(Lanes a, Lanes b, int half)
{
    return half == 0 ? (Lanes){a.low, b.low} : (Lanes){a.high, b.high};
}

SIMD_INLINE Lanes lanes_fill_halves(Lanes a, int lane)
{
    return (Lanes){half_fill(a.low, lane), half_fill(a.high, lane)};
}

SIMD_INLINE Lanes lanes_box_distances(const int16_t point[SLICE_AXES], const GridPoints *lows,
                                      const GridPoints *highs)
{
    return (Lanes){half_box_distances(point, lows, highs, 0), half_box_distances(point, lows, highs, 4)};
}

SIMD_INLINE Lanes lanes_point_distances(const int16_t point[SLICE_AXES], const GridPoints *others)
{
    return lanes_box_distances(point, others, others);
}

#endif
