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

/// Defines an operation on two Lanes, a and b, by the value of its lane i.
#define LANE_BY_LANE(operation, value_of_lane_i)  \
    SIMD_INLINE Lanes operation(Lanes a, Lanes b) \
    {                                             \
        RETURN_LANES(value_of_lane_i);            \
    }

LANE_BY_LANE(lanes_add, a.at[i] + b.at[i])
LANE_BY_LANE(lanes_sub, a.at[i] - b.at[i])
LANE_BY_LANE(lanes_mul, a.at[i] * b.at[i])
LANE_BY_LANE(lanes_div, a.at[i] / b.at[i])

/// These two give b if the lanes are equal or either is NaN.
LANE_BY_LANE(lanes_min, minimum(a.at[i], b.at[i]))
LANE_BY_LANE(lanes_max, maximum(a.at[i], b.at[i]))

/// -a where the sign bit of b is set, else a.
LANE_BY_LANE(lanes_flip, signbit(b.at[i]) ? -a.at[i] : a.at[i])

SIMD_INLINE Lanes lanes_sqrt(Lanes a)
{
    RETURN_LANES(sqrtf(a.at[i]));
}

/// Bit i is set if lane i of a is at most that of b.
SIMD_INLINE unsigned lanes_at_most(Lanes a, Lanes b)
{
    unsigned bits = 0;
    for (int i = 0; i < LANE_COUNT; i++)
        bits |= (unsigned)(a.at[i] <= b.at[i]) << i;
    return bits;
}

/// Lane i is shorts[indices[i]]. Indices are below 8, and all eight shorts must be readable.
SIMD_INLINE Lanes lanes_gather_shorts(const int16_t *shorts, const uint8_t indices[LANE_COUNT])
{
    RETURN_LANES((float)shorts[indices[i]]);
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
SIMD_INLINE Lanes lanes_box_distances(const int16_t point[SLICE_AXES], const GridPoints *lows,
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

/// The squared distance from a point to each of eight points.
SIMD_INLINE Lanes lanes_point_distances(const int16_t point[SLICE_AXES], const GridPoints *others)
{
    return lanes_box_distances(point, others, others);
}

#endif
