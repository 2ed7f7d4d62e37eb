// Tests of when a press jumps: coyote time, the jump buffer and air jumps.
#include "mover/variants.h"

/// Presses for one tick, and returns whether that tick jumped.
static bool tap(TestWorld *world, MoverIntent intent)
{
    intent.jump = true;
    test_world_tick(world, intent, 1 / (float)world->options.rate);
    return world->mover.report.jumped;
}

/// Counts the jumps over some time with the button up.
static int count_jumps(TestWorld *world, float seconds)
{
    int jumps = 0;
    for (const double end = world->time + seconds; world->time < end;) {
        test_world_tick(world, rest, 1 / (float)world->options.rate);
        jumps += world->mover.report.jumped;
    }
    return jumps;
}

static bool jumps_after_leaving_an_edge(TestWorld *world, float seconds)
{
    mover_reset(&world->mover, point_add(world->options.origin, world->options.start), 0);
    while (world->mover.mode == AMBLE_MODE_GROUND)
        test_world_tick(world, run_ahead, 1 / (float)world->options.rate);
    test_world_hold(world, run_ahead, seconds);
    return tap(world, run_ahead);
}

Test(jump, works_for_the_coyote_time_after_an_edge_and_only_once)
{
    const TestBox cliff = {.center = {0, 5, 0}, .size = {4, 10, 4}};
    TestWorld world;
    FOR_EACH_VARIANT (world, &cliff, 1, vec3(0, 10, 0)) {
        CHECK(!jumps_after_leaving_an_edge(&world, 0.15f));
        CHECK(jumps_after_leaving_an_edge(&world, 0.05f));
        CHECK_NEAR(world.mover.velocity.y, 4.2 - 9.8 / world.options.rate, 1e-3);
        test_world_tick(&world, rest, 1e-3f);
        CHECK(!tap(&world, rest));
        world.settings.coyote_time = 0;
        CHECK(!jumps_after_leaving_an_edge(&world, 0));
        world.settings.coyote_time = 0.4f;
        CHECK(jumps_after_leaving_an_edge(&world, 0.35f));
    }
}

Test(jump, a_teleport_into_the_air_gives_no_coyote_time)
{
    TestWorld world;
    FOR_EACH_VARIANT (world, NULL, 0, VEC3_ZERO) {
        test_world_hold(&world, rest, 0.5f);
        mover_teleport(&world.mover, point_raise(world.mover.position, 5), 0);
        CHECK(!tap(&world, rest));
    }
}

/// Jumps, presses again some time before the landing, and counts the jumps that follow.
static int jumps_from_an_early_press(TestWorld *world, float seconds)
{
    const double landing = world->time + 2 * world->settings.jump_speed / world->settings.gravity;
    CHECK(tap(world, rest));
    test_world_tick(world, rest, (float)(landing - seconds - world->time));
    return tap(world, rest) + count_jumps(world, 3);
}

Test(jump, a_press_waits_in_the_buffer_for_the_landing)
{
    TestWorld world;
    FOR_EACH_VARIANT (world, NULL, 0, VEC3_ZERO) {
        CHECK(jumps_from_an_early_press(&world, 0.09f) == 1);
        CHECK(jumps_from_an_early_press(&world, 0.001f) == 1);
        CHECK(jumps_from_an_early_press(&world, 0.16f) == 0);
        world.settings.jump_buffer = 0;
        CHECK(jumps_from_an_early_press(&world, 0.02f) == 0);
        world.settings.jump_buffer = 0.5f;
        CHECK(jumps_from_an_early_press(&world, 0.45f) == 1);
    }
}

Test(jump, a_held_button_jumps_once)
{
    TestWorld world;
    FOR_EACH_VARIANT (world, NULL, 0, VEC3_ZERO) {
        world.settings.air_jumps = 3;
        test_world_hold(&world, (MoverIntent){.jump = true}, 3);
        CHECK(world.landings == 1);
        CHECK_NEAR((float)world.air_ticks / (float)world.options.rate, 2 * 4.2 / 9.8, 0.05);
    }
}

Test(jump, air_jumps_run_out_and_come_back_on_landing)
{
    TestWorld world;
    FOR_EACH_VARIANT (world, NULL, 0, VEC3_ZERO) {
        for (int allowed = 0; allowed < 3; allowed++) {
            world.settings.air_jumps = (float)allowed;
            for (int press = 0; press <= allowed + 1; press++) {
                const float height = test_world_position(&world).y;
                CHECK(tap(&world, rest) == (press <= allowed));
                test_world_tick(&world, rest, 0.3f - 1 / (float)world.options.rate);
                if (press <= allowed)
                    CHECK_NEAR(test_world_position(&world).y - height, 4.2 * 0.3 - 4.9 * 0.3 * 0.3, 1e-3);
            }
            CHECK(count_jumps(&world, 2) == 0);
        }
    }
}
