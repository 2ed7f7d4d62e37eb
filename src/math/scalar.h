/// Arithmetic on single numbers that gives the same bits on every platform.
///
/// libm's transcendental functions differ between platforms, so the runtime uses these. From <math.h> it
/// takes only what IEEE 754 defines exactly: sqrtf, fabsf, floorf, copysignf and isfinite.
#ifndef AMBLE_MATH_SCALAR_H
#define AMBLE_MATH_SCALAR_H

#include "base/floats.h"

#include <math.h>
#include <stdbool.h>

#define PI 3.14159265f
#define DEGREES (PI / 180) ///< `90 * DEGREES` is a right angle in radians.

typedef struct Angle {
    float sine, cosine;
} Angle;

/// Each is within about 1e-6 of the true value: relatively for the last two, else absolutely.
Angle angle_of(float radians);
float sine(float angle);
float cosine(float angle);
float arc_tangent(float y, float x); ///< From -pi to pi; 0 at the origin.
float arc_cosine(float x);           ///< Clamps x to -1..1.
float exponential(float x);          ///< 0 below -87; holds its value above 88.
float logarithm(float x);            ///< Natural. Treats x below 1e-37 as 1e-37.

static inline float minimum(float a, float b)
{
    return a < b ? a : b;
}

static inline float maximum(float a, float b)
{
    return a > b ? a : b;
}

/// NaN becomes `low`.
static inline float clamp(float x, float low, float high)
{
    return minimum(maximum(x, low), high);
}

static inline int int_min(int a, int b)
{
    return a < b ? a : b;
}

static inline int int_max(int a, int b)
{
    return a > b ? a : b;
}

static inline int int_clamp(int x, int low, int high)
{
    return int_min(int_max(x, low), high);
}

static inline float square(float x)
{
    return x * x;
}

static inline float lerp(float a, float b, float alpha)
{
    return a + (b - a) * alpha;
}

/// 0 at `from`, 1 at `to`, straight between and level beyond. `to` may be the smaller.
static inline float ramp(float x, float from, float to)
{
    return clamp((x - from) / (to - from), 0, 1);
}

/// Eases an alpha from 0 to 1 so that it starts and ends at rest.
static inline float smoothstep(float alpha)
{
    const float x = clamp(alpha, 0, 1);
    return x * x * (3 - 2 * x);
}

static inline float move_toward(float x, float target, float step)
{
    return x + clamp(target - x, -step, step);
}

/// The equivalent angle from -pi to pi.
static inline float wrap_angle(float angle)
{
    return angle - 2 * PI * floorf(angle * (0.5f / PI) + 0.5f);
}

#endif
