// Tests of the runtime's own scalar functions.
#include "math/spring.h"
#include "support/check.h"

Test(scalar, trigonometry_agrees_with_libm)
{
    Random random = {1};
    for (int i = 0; i < 100000; i++) {
        const float angle = random_range(&random, -100, 100);
        const Vec3 v = random_vec3(&random, 1);
        CHECK_NEAR(sine(angle), sin((double)angle), 3e-7);
        CHECK_NEAR(cosine(angle), cos((double)angle), 3e-7);
        CHECK_NEAR(arc_tangent(v.y, v.x), atan2((double)v.y, (double)v.x), 1e-6);
        CHECK_NEAR(arc_cosine(v.z), acos((double)v.z), 1e-6);
    }
}

Test(scalar, exponential_and_logarithm_agree_with_libm)
{
    Random random = {2};
    for (int i = 0; i < 100000; i++) {
        const float x = random_range(&random, -80, 80);
        const float power = exponential(x);
        CHECK_NEAR(power / exp((double)x), 1, 1e-6);
        CHECK_NEAR(logarithm(power), log((double)power), 1e-6 * fmax(1, fabs((double)x)));
    }
}

Test(scalar, nonsense_gives_finite_results)
{
    CHECK(isfinite(sine(NAN)) && isfinite(cosine(INFINITY)) && isfinite(logarithm(-1)));
    CHECK(exponential(NAN) == 0 && arc_tangent(0, 0) == 0 && clamp(NAN, 2, 3) == 2);
}

Test(spring, follows_the_closed_form_at_any_step)
{
    const double rate = 2 * log(2) / 0.2;
    for (int steps = 1; steps <= 256; steps *= 4) {
        Spring spring = {3, -2};
        for (int i = 0; i < steps; i++)
            spring_update(&spring, 1, spring_step(0.2f, 0.25f / (float)steps));
        CHECK_NEAR(spring.value, 1 + (2 + (-2 + 2 * rate) * 0.25) * exp(-rate * 0.25), 1e-4);
    }
    CHECK_NEAR(decay(0.5f, 1), 0.25, 1e-6);
}
