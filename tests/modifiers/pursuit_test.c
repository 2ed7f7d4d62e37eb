#include "modifiers/pursuit.h"
#include "support/check.h"

static const PursuitPace PACE = {.blend_time = 0.5f, .usual_distance = 1, .fastest = 5};

static Pursuit settled_at(Vec3 target)
{
    Pursuit pursuit = {0};
    pursuit_update(&pursuit, target, 1, target, PACE, 1);
    return pursuit;
}

Test(pursuit, a_jump_closes_along_the_minimum_jerk_curve_at_any_tick_rate)
{
    for (int hz = 24; hz <= 384; hz *= 4) {
        Pursuit pursuit = settled_at(VEC3_ZERO);
        for (int tick = 1; tick <= hz; tick++) {
            pursuit_update(&pursuit, VEC3_UP, 1, VEC3_ZERO, PACE, 1 / (float)hz);
            const double s = fmin(2.0 * tick / hz, 1);
            CHECK_NEAR(pursuit_value(&pursuit).y, s * s * s * (10 - 15 * s + 6 * s * s), 1e-4);
        }
    }
}

Test(pursuit, a_moving_target_is_followed_with_no_lag_and_a_small_jump_is_blended)
{
    const float dt = 1.0f / 60;
    Pursuit pursuit = settled_at(VEC3_FORWARD);
    for (int tick = 0; tick < 120; tick++) {
        const Vec3 target = vec3_from_yaw(3 * (float)tick * dt);
        pursuit_update(&pursuit, target, 1, VEC3_ZERO, PACE, dt);
        CHECK_VEC3(pursuit_value(&pursuit), target, tick < 20 ? 0.051 : 1e-6);
    }
    pursuit = settled_at(VEC3_ZERO);
    pursuit_update(&pursuit, vec3(0.02f, 0, 0), 1, VEC3_ZERO, PACE, dt);
    CHECK(pursuit_value(&pursuit).x < 0.001f);
}

Test(pursuit, a_change_of_mind_keeps_the_velocity_and_the_weight_comes_to_rest)
{
    const float dt = 1.0f / 240;
    Random random = {3};
    Pursuit pursuit = settled_at(VEC3_ZERO);
    Vec3 target = VEC3_ZERO;
    Vec3 velocity = VEC3_ZERO;
    float weight = 1;
    for (int tick = 0; tick < 5000; tick++) {
        if (tick % 50 == 0) {
            target = random_vec3(&random, 1);
            weight = random_range(&random, 0.1f, 1);
        }
        const Pursuit before = pursuit;
        pursuit_update(&pursuit, target, weight, VEC3_ZERO, PACE, dt);
        const Vec3 now = vec3_scale(vec3_sub(pursuit_value(&pursuit), pursuit_value(&before)), 1 / dt);
        CHECK_VEC3(now, velocity, 0.3);
        CHECK_NEAR(pursuit_weight(&pursuit), pursuit_weight(&before), 0.03);
        velocity = now;
    }
    for (int tick = 0; tick < 480; tick++)
        pursuit_update(&pursuit, target, 0, VEC3_ZERO, PACE, dt);
    CHECK(pursuit_is_idle(&pursuit) && pursuit_weight(&pursuit) == 0);
}
