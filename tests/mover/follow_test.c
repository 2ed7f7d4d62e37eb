// Tests of following a host's own mover.
#include "mover/host.h"
#include "mover/prediction.h"
#include "world/test_world.h"

static void follow(Mover *mover, Host *host, MoverIntent intent, int ticks)
{
    const MoverSettings settings = test_mover_settings();
    const amble_input input = {.move = {intent.stick.x, intent.stick.z},
                               .buttons = intent.jump ? AMBLE_BUTTON_JUMP : 0};
    for (int tick = 0; tick < ticks; tick++) {
        host_tick(host, &input, 1.0f / 60);
        mover_follow(mover, &settings, &host->collision, &intent, &host->motion, 1.0f / 60);
        CHECK_VEC3(point_sub(mover->position, point_load(host->motion.position)), VEC3_ZERO, 0);
        CHECK_NEAR(mover->report.step_rise, 0, 1e-3);
    }
}

Test(follow, finds_the_wall_and_the_slope_round_a_hosts_capsule)
{
    Host host;
    host_start(&host);
    Mover mover;
    mover_reset(&mover, (Point){0}, 0);
    follow(&mover, &host, (MoverIntent){.stick = VEC3_FORWARD}, 100);
    CHECK(!mover.blocked && mover.ground.surface == HOST_DECK_SURFACE);
    follow(&mover, &host, (MoverIntent){.stick = VEC3_FORWARD}, 60);
    CHECK(mover.blocked);

    const MoverIntent intent = {.stick = {0.8f, 0, 0.6f}};
    follow(&mover, &host, intent, 240);
    CHECK(!mover.blocked && mover.ground.surface == HOST_RAMP_SURFACE);
    CHECK_VEC3(mover.stick, vec3(0.8f, 0, 0), 1e-4);
    CHECK_NEAR(mover.ground.normal.x, -sinf(15 * DEGREES), 1e-4);

    const MoverSettings settings = test_mover_settings();
    Prediction prediction;
    mover_predict(&mover, &settings, &host.collision, &intent, (const float[]){1}, 1, &prediction);
    const Point start = mover.position;
    follow(&mover, &host, intent, 60);
    CHECK_VEC3(prediction.samples[0].offset, point_sub(mover.position, start), 0.04);
}

Test(follow, reports_the_platforms_carry_a_jump_and_a_landing)
{
    Host host;
    host_start(&host);
    host.deck_velocity = vec3(-1, 0, -1);
    host.deck_spin = 0.6f;
    host.motion.position[0] = 2;
    Mover mover;
    mover_reset(&mover, point_load(host.motion.position), 0);
    follow(&mover, &host, (MoverIntent){0}, 10);
    const Point before = mover.position;
    follow(&mover, &host, (MoverIntent){0}, 1);
    CHECK_VEC3(mover.report.carry.displacement, point_sub(mover.position, before), 1e-5);
    CHECK_NEAR(mover.report.carry.yaw, 0.01, 1e-5);

    follow(&mover, &host, (MoverIntent){.jump = true}, 1);
    CHECK(mover.report.jumped);
    while (mover.mode == AMBLE_MODE_AIR)
        follow(&mover, &host, (MoverIntent){0}, 1);
    CHECK(mover.report.landed);
    CHECK_NEAR(mover.report.landing_speed, 4, 0.2);
}

Test(follow, tells_the_same_story_as_the_built_in_mover_on_stairs)
{
    TestBox boxes[8];
    TestWorld world;
    test_world_open(&world, boxes, stair_boxes(boxes, 8, 0.18f, 0.28f), (TestWorldOptions){0});
    Mover follower = world.mover;
    const MoverIntent intent = {.stick = VEC3_FORWARD};
    for (int tick = 0; tick < 240; tick++) {
        test_world_tick(&world, intent, 1.0f / 60);
        amble_motion motion = {.mode = world.mover.mode};
        point_store(motion.position, world.mover.position);
        vec3_store(motion.velocity, world.mover.velocity);
        mover_follow(&follower, &world.settings, world.collision, &intent, &motion, 1.0f / 60);
        CHECK(!follower.blocked && follower.walls.count == 0);
        CHECK_NEAR(follower.report.step_rise, world.mover.report.step_rise, 1e-4);
        CHECK_NEAR(follower.ground.height, world.mover.ground.height, 1e-4);
    }
    test_world_close(&world);
}
