#include "base/random.h"
#include "math/oscillator.h"
#include "support/check.h"

Test(oscillator, one_long_step_agrees_with_integrating_the_equation)
{
    enum {
        STEPS = 20000
    };
    Random random = {1};
    for (int trial = 0; trial < 20; trial++) {
        const float rate = random_range(&random, 1, 20);
        const float ratio = random_range(&random, 0, 0.99f);
        const float time = random_range(&random, 0, 1);
        Spring spring = {random_range(&random, -1, 1), random_range(&random, -5, 5)};
        double value = spring.value;
        double velocity = spring.velocity;
        for (int step = 0; step < STEPS; step++) {
            velocity -= (rate * (rate * value + 2 * ratio * velocity)) * time / STEPS;
            value += velocity * time / STEPS;
        }
        oscillator_update(&spring, oscillator_step(rate, ratio, time));
        CHECK_NEAR(spring.value, value, 1e-3);
        CHECK_NEAR(spring.velocity, velocity, 2e-2);
    }
}
