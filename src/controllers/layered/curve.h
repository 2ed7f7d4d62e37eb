/// Small curves that are written out as a few points.
#ifndef AMBLE_CONTROLLERS_LAYERED_CURVE_H
#define AMBLE_CONTROLLERS_LAYERED_CURVE_H

#include "base/memory.h"
#include "math/scalar.h"

typedef struct CurvePoint {
    float x;
    float y;
} CurvePoint;

/// Straight between knots, which are in order of x, and level beyond them.
static inline float curve_evaluate(const CurvePoint *knots, int count, float x)
{
    int next = 1;
    while (next < count - 1 && x > knots[next].x)
        next++;
    return lerp(knots[next - 1].y, knots[next].y, ramp(x, knots[next - 1].x, knots[next].x));
}

#define CURVE_AT(knots, x) curve_evaluate(knots, COUNT_OF(knots), x)

#endif
