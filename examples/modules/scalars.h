/// The small sums that the ladder and swimming share. Each gives the same bits on every platform.
#ifndef AMBLE_EXAMPLES_SCALARS_H
#define AMBLE_EXAMPLES_SCALARS_H

#include <amble/module.h>

#include <math.h>

static const float FULL_TURN = 6.2831853f;

/// NaN becomes `low`.
static inline float limit(float x, float low, float high)
{
    return x > low ? (x < high ? x : high) : low;
}

static inline float mix(float a, float b, float alpha)
{
    return a + (b - a) * alpha;
}

/// Eases from 0 at `from` to 1 at `to`.
static inline float ease_between(float x, float from, float to)
{
    const float alpha = limit((x - from) / (to - from), 0, 1);
    return alpha * alpha * (3 - 2 * alpha);
}

/// The same angle, from -pi to pi.
static inline float shortest_turn(float angle)
{
    return angle - FULL_TURN * floorf(angle / FULL_TURN + 0.5f);
}

/// Turns a vector about the vertical.
static inline void turn_vector(float v[3], float yaw)
{
    const float x = v[0];
    v[0] = x * amble_cosine(yaw) + v[2] * amble_sine(yaw);
    v[2] = v[2] * amble_cosine(yaw) - x * amble_sine(yaw);
}

static inline float stick_length(const amble_input *input)
{
    return sqrtf(input->move[0] * input->move[0] + input->move[1] * input->move[1]);
}

#endif
