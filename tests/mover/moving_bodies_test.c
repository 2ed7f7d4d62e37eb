// Tests of the capsule among moving bodies: riding them, being pushed by them, and being crushed.
#include "base/memory.h"
#include "mover/prediction.h"
#include "mover/variants.h"

/// A tick too short for anything to move, in which the capsule finds its base.
static void settle(TestWorld *world)
{
    test_world_tick(world, rest, 1e-4f);
}

Test(moving_bodies, rides_a_platform_and_jumps_with_it)
{
    for (int way = -1; way <= 1; way++) {
        const TestBox platform = {
            .center = {0, 20, 0}, .size = {4, 0.2f, 4}, .velocity = {4, 2 * (float)way, 1}};
        TestWorld world;
        FOR_EACH_VARIANT (world, &platform, 1, vec3(0, 20.11f, 0)) {
            settle(&world);
            test_world_hold(&world, rest, 2);
            CHECK(world.air_ticks == 0 && vec3_length(world.mover.velocity) == 0);
            CHECK_VEC3(vec3_scale(world.mover.report.carry.displacement, (float)world.options.rate),
                       platform.velocity, 0.01);
            CHECK_NEAR(world.step_rise, 0, 1e-3);
            test_world_hold(&world, (MoverIntent){.jump = true}, 2);
            CHECK(world.air_ticks > 0 && world.mover.ground.body == 1);
            CHECK_VEC3(test_world_position(&world), vec3_add_scaled(vec3(0, 20.1f, 0), platform.velocity, 4),
                       0.02);
        }
    }
}

Test(moving_bodies, turns_with_a_turntable)
{
    const TestBox table = {.center = {0, 0.1f, 0}, .size = {6, 0.2f, 6}, .spin = 45};
    TestWorld world;
    FOR_EACH_VARIANT (world, &table, 1, vec3(2, 0.21f, 0)) {
        settle(&world);
        test_world_hold(&world, rest, 18);
        CHECK_VEC3(test_world_position(&world), vec3(0, 0.2f, -2), 1e-3);
        CHECK_NEAR(world.mover.yaw, 90 * DEGREES, 1e-3);
        CHECK(world.air_ticks == 0);
    }
}

Test(moving_bodies, a_wall_wipes_it_off_a_platform)
{
    const TestBox boxes[2] = {{.center = {0, 0.9f, 0}, .size = {2, 0.2f, 2}, .velocity = {0, 0, 8}},
                              {.center = {0, 3.1f, 3}, .size = {6, 4, 0.02f}}};
    TestWorld world;
    FOR_EACH_VARIANT (world, boxes, 2, vec3(0, 1, 0)) {
        test_world_hold(&world, rest, 2);
        CHECK(test_world_position(&world).z < 2.8f);
        CHECK_NEAR(test_world_position(&world).y, 0, 1e-3);
    }
}

Test(moving_bodies, a_moving_wall_pushes_it)
{
    const TestBox wall = {.center = {0, 1, -1}, .size = {4, 2, 0.2f}, .velocity = {0, 0, 2}};
    TestWorld world;
    FOR_EACH_VARIANT (world, &wall, 1, VEC3_ZERO) {
        test_world_hold(&world, rest, 2);
        CHECK_VEC3(test_world_position(&world), vec3(0, 0, 3.4f), 0.01);
    }
}

Test(moving_bodies, falls_when_its_platform_is_gone)
{
    const TestBox table = {.center = {0, 1, 0}, .size = {2, 2, 2}, .spin = 10};
    TestWorld world;
    test_world_open(&world, &table, 1, (TestWorldOptions){.start = {0, 2, 0}});
    test_world_hold(&world, rest, 1);
    world.collision = NULL;
    test_world_hold(&world, rest, 1);
    CHECK_VEC3(test_world_position(&world), VEC3_ZERO, 1e-3);
    CHECK(world.air_ticks > 30 && world.mover.ground.body == 0);
    test_world_close(&world);
}

/// From the middle of the top of the first box, which is a room's floor.
static Vec3 position_in_room(const TestWorld *world)
{
    return vec3_sub(test_world_position(world), vec3_add(test_box_center(world, 0), vec3(0, 0.1f, 0)));
}

Test(moving_bodies, a_jump_into_a_carriages_wall_is_as_in_a_room_that_stands_still)
{
    const Vec3 velocities[] = {{0, 0, 8}, {0, 0, 30}, {0, 0, -30}, {60, 0, 60}, {0, 12, 0}, {5, -6, 5}};
    for (int i = 0; i < COUNT_OF(velocities); i++) {
        TestBox carriage[6];
        TestBox room[6];
        room_boxes(carriage, vec3(0, 40, 0), vec3(3, 2.4f, 6), velocities[i]);
        room_boxes(room, vec3(0, 40, 0), vec3(3, 2.4f, 6), VEC3_ZERO);
        TestWorld world;
        FOR_EACH_VARIANT (world, carriage, 6, vec3(0, 40, 0)) {
            TestWorld still;
            test_world_open(&still, room, 6, world.options);
            mover_step(&world.mover, &world.settings, world.collision, &rest, 1e-4f);
            for (int part = 0; part < 40; part++) {
                MoverIntent intent = run_toward(part < 20 ? 10 : 190);
                intent.jump = part % 10 == 7;
                test_world_hold(&world, intent, 0.1f);
                test_world_hold(&still, intent, 0.1f);
                CHECK_VEC3(position_in_room(&world), position_in_room(&still), 0.02);
            }
            CHECK(world.landings == still.landings && world.landings >= 3 && world.crushes == 0);
            test_world_close(&still);
        }
    }
}

Test(moving_bodies, a_flight_in_a_carriage_is_predicted_in_its_frame)
{
    TestBox carriage[6];
    room_boxes(carriage, vec3(0, 1, 0), vec3(3, 3, 8), vec3(0, 0, 30));
    TestWorld world;
    FOR_EACH_VARIANT (world, carriage, 6, vec3(0, 1, 0)) {
        settle(&world);
        test_world_hold(&world, run_ahead, 1);
        test_world_hold(&world, (MoverIntent){.stick = {0, 0, 1}, .jump = true}, 0.1f);
        const float times[] = {0.2f, 1};
        Prediction prediction;
        mover_predict(&world.mover, &world.settings, world.collision, &run_ahead, times, 2, &prediction);
        const Vec3 start = position_in_room(&world);
        for (int i = 0; i < 2; i++) {
            test_world_hold(&world, run_ahead, times[i] - (i ? times[0] : 0));
            CHECK_VEC3(prediction.samples[i].offset, vec3_sub(position_in_room(&world), start), 0.02);
            CHECK(prediction.samples[i].airborne == (i == 0));
        }
    }
}

Test(moving_bodies, a_jump_from_a_platform_keeps_its_speed_in_the_world)
{
    const TestBox cart = {.center = {0, 1, 0}, .size = {1, 0.2f, 1}, .velocity = {0, 0, 20}};
    TestWorld world;
    FOR_EACH_VARIANT (world, &cart, 1, vec3(0, 1.1f, 0)) {
        settle(&world);
        test_world_hold(&world, run_toward(90), 0.2f);
        test_world_hold(&world, (MoverIntent){.jump = true}, 0.5f);
        CHECK_NEAR(mover_motion(&world.mover).velocity[2], 20, 0.01);
        while (world.landings == 0)
            test_world_hold(&world, rest, 0.05f);
        CHECK_NEAR(test_world_position(&world).z, 20 * world.time, 0.1);
        CHECK_NEAR(world.mover.velocity.z, 20, 2);
    }
}

Test(moving_bodies, a_body_pushes_however_thin_and_fast)
{
    const float speeds[] = {0.05f, 4, 10, 35, 90};
    for (int i = 0; i < COUNT_OF(speeds) * 2; i++) {
        const float speed = speeds[i / 2];
        const TestBox wall = {
            .center = {0, 3, -0.3f - speed / 2}, .size = {6, 6, 0}, .velocity = {0, 0, speed}};
        TestWorld world;
        FOR_EACH_VARIANT (world, &wall, 1, VEC3_ZERO) {
            test_world_hold(&world, rest, 0.3f);
            test_world_hold(&world, (MoverIntent){.jump = i % 2}, 0.6f);
            CHECK_NEAR(test_world_position(&world).z, speed * 0.4f, 0.01);
            if (i % 2) // In the air it has taken the wall's speed.
                CHECK_NEAR(mover_motion(&world.mover).velocity[2], speed, 0.01);
            CHECK(world.crushes == 0);
        }
    }
}

Test(moving_bodies, a_thin_fast_lift_picks_it_up)
{
    const TestBox deck = {.center = {0, -9, 0}, .size = {4, 0, 4}, .velocity = {0, 45, 0}};
    TestWorld world;
    FOR_EACH_VARIANT (world, &deck, 1, VEC3_ZERO) {
        test_world_hold(&world, rest, 1);
        CHECK_VEC3(test_world_position(&world), vec3(0, 36, 0), 0.01);
        CHECK(world.mover.ground.body == 1);
    }
}

Test(moving_bodies, a_wall_pushes_it_up_stairs)
{
    TestBox boxes[6];
    const int count = stair_boxes(boxes, 5, 0.3f, 0.4f);
    boxes[count] = (TestBox){.center = {0, 3, -1}, .size = {6, 6, 0.02f}, .velocity = {0, 0, 10}};
    TestWorld world;
    FOR_EACH_VARIANT (world, boxes, count + 1, VEC3_ZERO) {
        test_world_hold(&world, rest, 0.55f);
        CHECK_VEC3(test_world_position(&world), vec3(0, 1.5f, (float)world.time * 10 - 0.69f), 0.02);
        CHECK(world.crushes == 0 && world.air_ticks == 0);
    }
}

/// Plays a gap that closes from 2.5 m to 0.9 m and opens again, under a ceiling that is the first box.
static void squeeze(TestWorld *world, float seconds)
{
    settle(world);
    const Vec3 start = test_world_position(world);
    while (world->time < seconds) {
        test_world_tick(world, rest, 1 / (float)world->options.rate);
        const Vec3 at = test_world_position(world);
        const float gap = test_box_center(world, 0).y - test_box_center(world, 1).y - 0.2f;
        if (fabsf(gap - 1.8f) > 0.02f && fabsf(gap - 1.2f) > 0.02f)
            CHECK(world->mover.crouched == (gap < 1.8f) && world->mover.crushed == (gap < 1.2f));
        CHECK_VEC3(vec3_flat(at), vec3_flat(start), 1e-3);
    }
    CHECK(world->crushes == 1 && !world->mover.crouched);
}

Test(moving_bodies, it_ducks_while_it_can_and_is_then_crushed_where_it_stands)
{
    const float speeds[] = {0.3f, 2, 8};
    for (int i = 0; i < COUNT_OF(speeds) * 2; i++) {
        const float speed = speeds[i / 2];
        TestBox boxes[2] = {{.center = {0, 7.6f, 0}, .size = {3, 0.2f, 3}},
                            {.center = {0, 4.9f, 0}, .size = {3, 0.2f, 3}}};
        boxes[i % 2].velocity.y = i % 2 ? speed : -speed;
        boxes[i % 2].shuttle = 1.6f / speed;
        TestWorld world;
        FOR_EACH_VARIANT (world, boxes, 2, vec3(0.9f, 5, 0))
            squeeze(&world, 3.2f / speed);
    }
}

Test(moving_bodies, a_crush_never_moves_it_past_a_wall)
{
    const float speeds[] = {0.5f, 6, 40};
    for (int i = 0; i < COUNT_OF(speeds) * 2; i++) {
        const float speed = speeds[i / 2];
        const float thickness = i % 2 ? 2 : 0.01f;
        const TestBox boxes[2] = {
            {.center = {0, 2, 1}, .size = {3, 4, 0.01f}},
            {.center = {0, 2, -3 - thickness / 2}, .size = {3, 4, thickness}, .velocity = {0, 0, speed}}};
        TestWorld world;
        FOR_EACH_VARIANT (world, boxes, 2, VEC3_ZERO) {
            test_world_hold(&world, rest, 9 / speed);
            CHECK_VEC3(test_world_position(&world), vec3(0, 0, 0.695f), 0.06);
            // A hollow box comes by twice.
            CHECK(world.crushes == 1 + (world.options.as_mesh && i % 2) || speed > 30);
            CHECK(world.crushes > 0 && !world.mover.crushed);
        }
    }
}

Test(moving_bodies, two_walls_that_close_and_cross_leave_it_between_them)
{
    const float speeds[] = {1, 4, 12, 40};
    for (int i = 0; i < COUNT_OF(speeds); i++) {
        const float speed = speeds[i];
        const TestBox walls[2] = {{.center = {0, 2, -5}, .size = {8, 4, 0.1f}, .velocity = {0, 0, speed}},
                                  {.center = {0, 2, 5.5f}, .size = {8, 4, 0.1f}, .velocity = {0, 0, -speed}}};
        TestWorld world;
        FOR_EACH_VARIANT (world, walls, 2, VEC3_ZERO) {
            test_world_hold(&world, rest, 10 / speed);
            CHECK(world.crushes == 1 && !world.mover.crushed);
            CHECK_NEAR(test_world_position(&world).z, 0.25, 0.3);
        }
    }
}

Test(moving_bodies, a_press_that_goes_through_it_leaves_it_on_the_floor)
{
    const TestBox press = {.center = {0, 3, 0}, .size = {2, 0.6f, 2}, .velocity = {0, -1, 0}};
    TestWorld world;
    FOR_EACH_VARIANT (world, &press, 1, vec3(0.2f, 0, 0)) {
        for (int i = 0; i < 80; i++) {
            test_world_hold(&world, rest, 0.05f);
            CHECK_VEC3(test_world_position(&world), vec3(0.2f, 0, 0), 0.06);
        }
        CHECK(world.crushes == 1 && !world.mover.crushed);
    }
}

Test(moving_bodies, a_crushed_capsule_can_crawl_out)
{
    const TestBox press = {.center = {0, 2.2f, 0}, .size = {3, 0.6f, 3}, .velocity = {0, -1, 0}};
    TestWorld world;
    FOR_EACH_VARIANT (world, &press, 1, VEC3_ZERO) {
        test_world_hold(&world, rest, 0.8f);
        CHECK(world.mover.crushed);
        for (int tick = 0; tick < 3 * world.options.rate; tick++)
            mover_step(&world.mover, &world.settings, world.collision, &run_ahead,
                       1 / (float)world.options.rate);
        CHECK(!world.mover.crushed && !world.mover.crouched && test_world_position(&world).z > 3);
    }
}

Test(moving_bodies, a_host_with_only_four_callbacks_still_has_carriages_and_crushes)
{
    TestBox boxes[7];
    room_boxes(boxes, vec3(0, 1, 0), vec3(3, 3, 4), vec3(0, 0, 30));
    boxes[6] = (TestBox){.center = {0, 5.1f, 0}, .size = {3, 0.2f, 4}, .velocity = {0, -0.5f, 30}};
    TestWorld world;
    FOR_EACH_VARIANT (world, boxes, 7, vec3(0, 1, 0)) {
        amble_collision older = *world.collision;
        older.size = offsetof(amble_collision, bodies_near);
        world.collision = &older;
        settle(&world);
        test_world_hold(&world, run_ahead, 1);
        test_world_hold(&world, (MoverIntent){.stick = {0, 0, 1}, .jump = true}, 1.5f);
        CHECK_VEC3(position_in_room(&world), vec3(0, 0, 1.7f), 0.01);
        test_world_hold(&world, rest, 2.5f);
        CHECK(world.mover.crouched && world.crushes == 0);
        test_world_hold(&world, rest, 1);
        CHECK(world.crushes == 1);
        CHECK_VEC3(position_in_room(&world), vec3(0, 0, 1.7f), 0.01);
    }
}
