/// Small curves that are written out as a few points.
#ifndef AMBLE_CONTROLLERS_LAYERED_CURVE_H
#define AMBLE_CONTROLLERS_LAYERED_CURVE_H

#include "base/memory.h"
#include "math/scalar.h"
#include "pack/response_curve.h"

/// Linear between keys, which are in order of x, and constant beyond them.
static inline float curve_evaluate(const CurvePoint *keys, int count, float x)
{
    int next = 1;
    while (next < count - 1 && x > keys[next].x)
        next++;
    return lerp(keys[next - 1].y, keys[next].y, ramp(x, keys[next - 1].x, keys[next].x));
}

#define CURVE_AT(keys, x) curve_evaluate(keys, COUNT_OF(keys), x)

#endif
