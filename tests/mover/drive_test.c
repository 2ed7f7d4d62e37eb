// Tests of how input accelerates and brakes the capsule.
#include "mover/drive.h"
#include "world/test_world.h"

static void hold(Mover *mover, const MoverSettings *settings, MoverIntent intent, float seconds, int rate)
{
    for (int tick = 0; tick < (int)lroundf(seconds * (float)rate); tick++)
        mover_step(mover, settings, NULL, &intent, 1 / (float)rate);
}

Test(drive, stop_distance_follows_the_closed_form)
{
    MoverSettings settings = test_mover_settings();
    CHECK_NEAR(mover_stop_time(&settings, 3), 0.4, 0.01);
    Random random = {1};
    for (int i = 0; i < 2000; i++) {
        const double f = settings.braking_friction = exponential(random_range(&random, -8, 3));
        const double b = settings.braking = random_range(&random, 1, 30);
        const float speed = random_range(&random, 0, 10);
        const double exact = speed / f - b / (f * f) * log1p(f * speed / b);
        CHECK_NEAR(mover_stop_distance(&settings, speed), exact, 1e-4 * (1 + exact));
    }
    settings.braking_friction = 0;
    settings.braking = 9;
    CHECK_NEAR(mover_stop_distance(&settings, 6), 2, 1e-6);
}

Test(drive, stops_where_it_said_at_any_rate)
{
    const MoverSettings settings = test_mover_settings();
    for (int rate = 20; rate <= 240; rate += 20) {
        Mover mover;
        mover_reset(&mover, (Point){5000, 0, -5000}, 0);
        hold(&mover, &settings, (MoverIntent){.stick = VEC3_FORWARD}, 1, rate);
        CHECK_NEAR(mover.position.z + 5000, 3 - 3.0 * 3 / (2 * 8), 1e-3);
        const double stop = mover.position.z + mover_stop_distance(&settings, mover.velocity.z);
        hold(&mover, &settings, (MoverIntent){0}, 1, rate);
        CHECK_NEAR(mover.position.z, stop, 1e-4);
        CHECK_NEAR(mover.position.y, 0, 1e-5);
        CHECK(vec3_length(mover.velocity) == 0 && mover.mode == AMBLE_MODE_GROUND);
    }
}

Test(drive, a_reversal_turns_where_the_closed_form_says)
{
    const MoverSettings settings = test_mover_settings();
    Mover mover;
    mover_reset(&mover, (Point){0}, 0);
    mover.velocity = vec3(0, 0, 3);
    while (mover.velocity.z > 0)
        hold(&mover, &settings, (MoverIntent){.stick = {0, 0, -1}}, 1.0f / 60, 60);
    CHECK_NEAR(mover.position.z, 3.0 / 10 - 8.0 / 100 * log1p(10 * 3.0 / 8), 3e-3);
}

Test(drive, slow_and_fast_ticks_agree_through_random_input)
{
    const MoverSettings settings = test_mover_settings();
    Random random = {2};
    Mover slow;
    mover_reset(&slow, (Point){0}, 0);
    for (int change = 0; change < 300; change++) {
        const MoverIntent intent = {
            .stick = vec3_limit(vec3_flat(random_vec3(&random, change % 5 ? 2 : 0)), 1),
            .gait = (uint32_t)random_below(&random, 3),
        };
        const float seconds = 0.05f * (float)(1 + random_below(&random, 20));
        Mover fast = slow;
        hold(&slow, &settings, intent, seconds, 20);
        hold(&fast, &settings, intent, seconds, 240);
        CHECK_VEC3(point_sub(slow.position, fast.position), VEC3_ZERO, 0.01);
        CHECK_VEC3(slow.velocity, fast.velocity, 0.02);
    }
}

Test(drive, a_jump_is_a_parabola_and_holding_makes_it_higher)
{
    MoverSettings settings = test_mover_settings();
    for (int rate = 20; rate <= 240; rate += 110) {
        for (int held = 0; held < 2; held++) {
            settings.jump_hold = held ? 0.17f : 0;
            Mover mover;
            mover_reset(&mover, (Point){0}, 0);
            double apex = 0;
            int jumps = 0;
            float landing_speed = 0;
            for (int tick = 0; tick < 2 * rate; tick++) {
                mover_step(&mover, &settings, NULL, &(MoverIntent){.jump = true}, 1 / (float)rate);
                apex = fmax(apex, mover.position.y);
                jumps += mover.report.jumped;
                landing_speed += mover.report.landing_speed;
            }
            const double height = 4.2 * 4.2 / (2 * 9.8) + 4.2 * settings.jump_hold;
            CHECK_NEAR(apex, height, 0.004);
            CHECK_NEAR(landing_speed, sqrt(2 * 9.8 * height), 0.02);
            CHECK(jumps == 1 && mover.mode == AMBLE_MODE_GROUND);
        }
    }
}
