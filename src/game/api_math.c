// The runtime's own mathematics, for the modules of <amble/module.h>.
#include "base/float_mode.h"
#include "math/scalar.h"

#include <amble/module.h>

float amble_sine(float angle)
{
    REENTER_IN_DEFAULT_MODE(float, amble_sine(angle));
    return sine(angle);
}

float amble_cosine(float angle)
{
    REENTER_IN_DEFAULT_MODE(float, amble_cosine(angle));
    return cosine(angle);
}

float amble_arc_tangent(float y, float x)
{
    REENTER_IN_DEFAULT_MODE(float, amble_arc_tangent(y, x));
    return arc_tangent(y, x);
}

float amble_exponential(float x)
{
    REENTER_IN_DEFAULT_MODE(float, amble_exponential(x));
    return exponential(x);
}
