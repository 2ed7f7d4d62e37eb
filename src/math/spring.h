/// Smoothing that is exact in dt: two half steps land where one whole step does.
#ifndef AMBLE_MATH_SPRING_H
#define AMBLE_MATH_SPRING_H

#include "math/vector.h"

/// The fraction of an error that is left after dt. A half-life of 0 leaves none.
float decay(float half_life, float dt);

/// Closes the gap to a target at a rate, in 1/s, whatever the length of the ticks.
static inline float ease(float value, float target, float rate, float dt)
{
    return lerp(target, value, exponential(-rate * dt));
}

/// One step of a critically damped spring, which can be applied to any number of values.
typedef struct SpringStep {
    float rate; ///< The natural frequency, 2 ln 2 / half-life.
    float dt;
    float fade;
} SpringStep;

SpringStep spring_step(float half_life, float dt);

typedef struct Spring {
    float value;
    float velocity;
} Spring;

typedef struct Spring3 {
    Vec3 value;
    Vec3 velocity;
} Spring3;

void spring_update(Spring *spring, float target, SpringStep step);
void spring3_update(Spring3 *spring, Vec3 target, SpringStep step);

#endif
