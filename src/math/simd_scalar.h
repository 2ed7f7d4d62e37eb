/// The lane operations in plain C: what every other back end must match bit for bit.
/// Addresses need only the alignment of their own type.
#ifndef AMBLE_MATH_SIMD_SCALAR_H
#define AMBLE_MATH_SIMD_SCALAR_H

#include "math/scalar.h"

#include <string.h>

/// Lanes 0 to 3 are the low half, and 4 to 7 the high half.
typedef struct Lanes {
    float at[LANE_COUNT];
} Lanes;

#define RETURN_LANES(value_of_lane_i)    \
    Lanes result;                        \
    for (int i = 0; i < LANE_COUNT; i++) \
        result.at[i] = value_of_lane_i;  \
    return result

SIMD_INLINE Lanes lanes_all(float value)
{
    RETURN_LANES(value);
}

SIMD_INLINE Lanes lanes_load(const float *values)
{
    RETURN_LANES(values[i]);
}

SIMD_INLINE void lanes_store(float *out, Lanes a)
{
    memcpy(out, a.at, sizeof a.at);
}

SIMD_INLINE Lanes lanes_add(Lanes a, Lanes b)
{
    RETURN_LANES(a.at[i] + b.at[i]);
}

SIMD_INLINE Lanes lanes_sub(Lanes a, Lanes b)
{
    RETURN_LANES(a.at[i] - b.at[i]);
}

SIMD_INLINE Lanes lanes_mul(Lanes a, Lanes b)
{
    RETURN_LANES(a.at[i] * b.at[i]);
}

SIMD_INLINE Lanes lanes_div(Lanes a, Lanes b)
{
    RETURN_LANES(a.at[i] / b.at[i]);
}

SIMD_INLINE Lanes lanes_sqrt(Lanes a)
{
    RETURN_LANES(sqrtf(a.at[i]));
}

/// These two give b if the lanes are equal or either is NaN.
SIMD_INLINE Lanes lanes_min(Lanes a, Lanes b)
{
    RETURN_LANES(minimum(a.at[i], b.at[i]));
}

SIMD_INLINE Lanes lanes_max(Lanes a, Lanes b)
{
    RETURN_LANES(maximum(a.at[i], b.at[i]));
}

/// -a where the sign bit of `sign` is set, else a.
SIMD_INLINE Lanes lanes_flip(Lanes a, Lanes sign)
{
    RETURN_LANES(signbit(sign.at[i]) ? -a.at[i] : a.at[i]);
}

/// Bit i is set if lane i of a is at most that of b.
SIMD_INLINE unsigned lanes_at_most(Lanes a, Lanes b)
{
    unsigned bits = 0;
    for (int i = 0; i < LANE_COUNT; i++)
        bits |= (unsigned)(a.at[i] <= b.at[i]) << i;
    return bits;
}

/// Lane i is shorts[slots[i]]. Slots are below 8, and all eight shorts must be readable.
SIMD_INLINE Lanes lanes_spread_shorts(const int16_t *shorts, const uint8_t slots[LANE_COUNT])
{
    RETURN_LANES((float)shorts[slots[i]]);
}

/// Four floats, in both halves.
SIMD_INLINE Lanes lanes_load_twice(const float *values)
{
    RETURN_LANES(values[i % 4]);
}

/// Half 0 or 1 of a, then the same half of b.
SIMD_INLINE Lanes lanes_halves(Lanes a, Lanes b, int half)
{
    RETURN_LANES(i < 4 ? a.at[4 * half + i] : b.at[4 * half + i - 4]);
}

/// Each half filled with one of its own four lanes.
SIMD_INLINE Lanes lanes_fill_halves(Lanes a, int lane)
{
    RETURN_LANES(a.at[i / 4 * 4 + lane]);
}

/// The squared distance from a point to each of eight boxes, summed exactly and then rounded. No coordinate
/// may differ from the point's by more than 23170.
SIMD_INLINE Lanes lanes_box_gaps(const int16_t point[SLICE_AXES], const GridPoints *lows,
                                 const GridPoints *highs)
{
    Lanes result;
    for (int i = 0; i < LANE_COUNT; i++) {
        int sum = 0;
        for (int axis = 0; axis < SLICE_AXES; axis++) {
            const int gap =
                point[axis] - int_clamp(point[axis], GRID_CELL(lows, i, axis), GRID_CELL(highs, i, axis));
            sum += gap * gap;
        }
        result.at[i] = (float)sum;
    }
    return result;
}

/// The same to each of eight points.
SIMD_INLINE Lanes lanes_point_gaps(const int16_t point[SLICE_AXES], const GridPoints *others)
{
    return lanes_box_gaps(point, others, others);
}

#endif
