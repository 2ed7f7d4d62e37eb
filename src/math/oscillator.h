/// A spring that overshoots. Like those of spring.h it is exact in dt.
#ifndef AMBLE_MATH_OSCILLATOR_H
#define AMBLE_MATH_OSCILLATOR_H

#include "math/spring.h"

/// One step of a damped spring toward 0, which can be applied to any number of values.
typedef struct OscillatorStep {
    Spring from_value;    ///< What becomes of a value of 1, at rest.
    Spring from_velocity; ///< What becomes of a velocity of 1, at 0.
} OscillatorStep;

/// `rate` is the natural frequency in radians a second, over 0. The damping ratio is from 0 to under 1.
static inline OscillatorStep oscillator_step(float rate, float damping_ratio, float dt)
{
    const float fade_rate = damping_ratio * rate;
    const float swing_rate = rate * sqrtf(1 - square(damping_ratio));
    const float fade = exponential(-fade_rate * dt);
    const float even = fade * cosine(swing_rate * dt);
    const float odd = fade * sine(swing_rate * dt) / swing_rate;
    return (OscillatorStep){{even + fade_rate * odd, -square(rate) * odd}, {odd, even - fade_rate * odd}};
}

static inline void oscillator_update(Spring *spring, OscillatorStep step)
{
    *spring =
        (Spring){spring->value * step.from_value.value + spring->velocity * step.from_velocity.value,
                 spring->value * step.from_value.velocity + spring->velocity * step.from_velocity.velocity};
}

#endif
