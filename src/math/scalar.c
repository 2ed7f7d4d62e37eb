// Each function reduces its argument to a short interval and sums a Taylor series there.
#include "math/scalar.h"

#include <stdint.h>
#include <string.h>

/// For an angle within an eighth of a turn of 0.
static Angle small_angle(float x)
{
    const float xx = x * x;
    return (Angle){x + x * xx * (-1.0f / 6 + xx * (1.0f / 120 + xx * (-1.0f / 5040 + xx * (1.0f / 362880)))),
                   1 + xx * (-1.0f / 2 + xx * (1.0f / 24 + xx * (-1.0f / 720 + xx * (1.0f / 40320))))};
}

Angle angle_of(float radians)
{
    if (fabsf(radians) < 0.78f) // Most angles need no reducing.
        return small_angle(radians);
    const float largest = 1e8f;
    const double quarter_turn = 1.5707963267948966;
    const float bounded = clamp(radians, -largest, largest);
    const int quarters = (int)(bounded * (1 / quarter_turn) + copysignf(0.5f, bounded));
    const Angle rest = small_angle((float)(bounded - quarters * quarter_turn));
    const Angle angle = (unsigned)quarters & 1 ? (Angle){rest.cosine, -rest.sine} : rest;
    return (unsigned)quarters & 2 ? (Angle){-angle.sine, -angle.cosine} : angle;
}

float sine(float angle)
{
    return angle_of(angle).sine;
}

float cosine(float angle)
{
    return angle_of(angle).cosine;
}

/// x + x^3 s / 3 + x^5 s^2 / 5 + ...: the arc tangent for s = -1, and the hyperbolic one for s = 1.
static float odd_series(float x, float sign)
{
    const float u = sign * x * x;
    const float tail = 1.0f / 9 + u * (1.0f / 11 + u * (1.0f / 13));
    return x + x * u * (1.0f / 3 + u * (1.0f / 5 + u * (1.0f / 7 + u * tail)));
}

float arc_tangent(float y, float x)
{
    const float tan_of_an_eighth_pi = 0.41421356f;
    const float small = minimum(fabsf(x), fabsf(y));
    const float large = maximum(fabsf(x), fabsf(y));
    if (!(large > 0))
        return 0;
    float angle;
    if (small > tan_of_an_eighth_pi * large)
        angle = PI / 4 + odd_series((small - large) / (small + large), -1);
    else
        angle = odd_series(small / large, -1);
    if (fabsf(y) > fabsf(x))
        angle = PI / 2 - angle;
    if (x < 0)
        angle = PI - angle;
    return y < 0 ? -angle : angle;
}

float arc_cosine(float x)
{
    const float c = clamp(x, -1, 1);
    return arc_tangent(sqrtf((1 - c) * (1 + c)), c);
}

static const double LN_2 = 0.6931471805599453;
enum {
    EXPONENT_BIAS = 127,
    FRACTION_BITS = 23
};

/// For x within ln 2 / 2 of 0.
static float small_exponential(float x)
{
    const float tail = 1.0f / 24 + x * (1.0f / 120 + x * (1.0f / 720));
    return 1 + x * (1 + x * (1.0f / 2 + x * (1.0f / 6 + x * tail)));
}

float exponential(float x)
{
    if (fabsf(x) < 0.34f) // One tick's decay seldom needs reducing.
        return small_exponential(x);
    if (!(x >= -87))
        return 0;
    const float bounded = minimum(x, 88);
    const int doublings = (int)(bounded * (float)(1 / LN_2) + (bounded < 0 ? -0.5f : 0.5f));
    const uint32_t bits = (uint32_t)(doublings + EXPONENT_BIAS) << FRACTION_BITS;
    float power;
    memcpy(&power, &bits, sizeof power);
    return power * small_exponential((float)(bounded - doublings * LN_2));
}

float logarithm(float x)
{
    const float root_two = 1.41421356f;
    float fraction = maximum(x, 1e-37f);
    uint32_t bits;
    memcpy(&bits, &fraction, sizeof bits);
    int doublings = (int)(bits >> FRACTION_BITS) - EXPONENT_BIAS;
    bits = (bits & ((1u << FRACTION_BITS) - 1)) | (uint32_t)EXPONENT_BIAS << FRACTION_BITS;
    memcpy(&fraction, &bits, sizeof fraction);
    if (fraction > root_two) {
        fraction /= 2;
        doublings++;
    }
    return (float)(doublings * LN_2 + 2 * odd_series((fraction - 1) / (fraction + 1), 1));
}
