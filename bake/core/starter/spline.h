/// Smooth curves and limits.
#ifndef AMBLE_CORE_STARTER_SPLINE_H
#define AMBLE_CORE_STARTER_SPLINE_H

#include "math/scalar.h"

/// The cubic from one value to another, with a slope (per unit of alpha) at each end.
static inline float hermite(float from, float from_slope, float to, float to_slope, float alpha)
{
    const float left = 1 - alpha;
    return lerp(from, to, smoothstep(alpha)) + alpha * left * (from_slope * left - to_slope * alpha);
}

/// Follows small values, and tends to the limit without a corner.
static inline float soft_limit(float value, float limit)
{
    return value / sqrtf(1 + square(value / limit));
}

/// A slope through a point, from the slopes to either side, that never overshoots a peak or leaves a hold.
static inline float monotone_slope(float before, float after)
{
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

/// The Catmull-Rom curve from the second of four evenly spaced values to the third.
static inline float catmull_rom(float before, float from, float to, float after, float alpha)
{
    return hermite(from, (to - before) / 2, to, (after - from) / 2, alpha);
}

#endif
