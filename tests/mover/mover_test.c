// Tests of the capsule mover against level geometry.
#include "base/memory.h"
#include "mover/variants.h"

/// The way covered on open ground from a standing start.
static float open_distance(float speed, float seconds)
{
    return speed * seconds - square(speed) / (2 * test_mover_settings().acceleration);
}

Test(mover, keeps_its_speed_and_the_ground_on_stairs)
{
    static const float flights[][2] = {
        {0.18f, 0.28f}, {0.1f, 0.4f}, {0.22f, 0.22f}, {0.3f, 0.35f}, {0.44f, 0.6f}};
    for (int flight = 0; flight < COUNT_OF(flights); flight++) {
        TestBox boxes[8];
        const int count = stair_boxes(boxes, 8, flights[flight][0], flights[flight][1]);
        TestWorld world;
        FOR_EACH_VARIANT (world, boxes, count, VEC3_ZERO) {
            const MoverIntent intent = {.stick = vec3_from_yaw((float)(index % 4) * 0.2f),
                                        .gait = AMBLE_GAIT_SPRINT};
            double top = 0;
            for (int tick = 0; tick < 5 * world.options.rate; tick++) {
                test_world_tick(&world, intent, 1 / (float)world.options.rate);
                top = fmax(top, world.mover.position.y);
                CHECK(world.mover.mode == AMBLE_MODE_GROUND && !world.mover.blocked);
                CHECK_NEAR(world.step_rise, world.mover.position.y, 2e-3);
            }
            CHECK_NEAR(top, 8 * flights[flight][0], 1e-3);
            CHECK_VEC3(test_world_position(&world), vec3_scale(intent.stick, open_distance(3.8f, 5)), 0.01);
        }
    }
}

Test(mover, climbs_a_step_from_rest_but_nothing_taller)
{
    for (int centimetres = 5; centimetres <= 80; centimetres += 5) {
        const float height = (float)centimetres / 100;
        const TestBox box = {.center = {0, height / 2, 5.3f}, .size = {10, height, 10}};
        TestWorld world;
        FOR_EACH_VARIANT (world, &box, 1, VEC3_ZERO) {
            test_world_hold(&world, walk_ahead, 1);
            const bool climbs = centimetres <= 45;
            CHECK_NEAR(test_world_position(&world).y, climbs ? height : 0, 1e-3);
            CHECK_NEAR(test_world_position(&world).z, climbs ? open_distance(1.3f, 1) : 0, 0.01);
            CHECK(world.air_ticks == 0 && world.block_changes == !climbs);
            CHECK(world.mover.ground.surface == climbs);
        }
    }
}

Test(mover, steps_over_a_thin_rail)
{
    const TestBox rail = {.center = {0, 0.15f, 2}, .size = {10, 0.3f, 0.002f}};
    TestWorld world;
    FOR_EACH_VARIANT (world, &rail, 1, VEC3_ZERO) {
        test_world_hold(&world, run_ahead, 2);
        CHECK_VEC3(test_world_position(&world), vec3(0, 0, open_distance(3, 2)), 0.01);
        CHECK(world.air_ticks == 0);
    }
}

Test(mover, follows_ramps_up_and_down_and_rests_on_them)
{
    for (int degrees = 5; degrees <= 44; degrees += 13) {
        const float rise = tanf((float)degrees * DEGREES);
        const TestBox ramp = ramp_box((float)degrees, 10 * rise);
        TestWorld world;
        FOR_EACH_VARIANT (world, &ramp, 1, VEC3_ZERO) {
            test_world_hold(&world, run_ahead, 2);
            CHECK_NEAR(test_world_position(&world).z, open_distance(3, 2), 0.01);
            test_world_hold(&world, rest, 1);
            const Vec3 stop = test_world_position(&world);
            CHECK_NEAR(stop.y, (stop.z - 2) * rise + 0.3 * (sqrtf(1 + square(rise)) - 1), 2e-3);
            CHECK_NEAR(world.mover.ground.normal.y, cosf((float)degrees * DEGREES), 1e-3);
            test_world_hold(&world, rest, 1);
            CHECK_VEC3(test_world_position(&world), stop, 1e-5);
            test_world_hold(&world, run_toward(180), 2);
            CHECK_VEC3(test_world_position(&world), vec3(0, 0, stop.z - open_distance(3, 2)), 0.01);
            CHECK(world.air_ticks == 0);
            CHECK_NEAR(world.step_rise, 0, 0.02);
        }
    }
}

Test(mover, can_keep_its_speed_along_a_slope)
{
    const TestBox ramp = ramp_box(40, 30);
    TestWorld world;
    FOR_EACH_VARIANT (world, &ramp, 1, VEC3_ZERO) {
        world.settings.along_slope = 1;
        test_world_hold(&world, run_ahead, 4);
        for (int degrees = 0; degrees <= 180; degrees += 45) {
            test_world_hold(&world, run_toward((float)degrees), 1);
            const Vec3 from = test_world_position(&world);
            test_world_hold(&world, run_toward((float)degrees), 0.5f);
            CHECK_NEAR(vec3_distance(test_world_position(&world), from), 3 * 0.5, 0.01);
        }
    }
}

Test(mover, a_steep_face_blocks_and_cannot_be_jumped_up)
{
    for (int degrees = 48; degrees < 90; degrees += 12) {
        const TestBox face = ramp_box((float)degrees, 6);
        TestWorld world;
        FOR_EACH_VARIANT (world, &face, 1, VEC3_ZERO) {
            test_world_hold(&world, run_ahead, 3);
            CHECK(world.mover.blocked && world.block_changes == 1 && world.air_ticks == 0);
            CHECK_NEAR(test_world_position(&world).y, 0, 1e-3);
            CHECK_NEAR(test_world_position(&world).z, 2 - 0.3 * tanf((float)degrees * DEGREES / 2), 0.01);
            for (int i = 0; i < 40; i++) {
                test_world_hold(&world, (MoverIntent){.stick = VEC3_FORWARD, .jump = i % 2}, 0.1f);
                CHECK(test_world_position(&world).y < 1);
            }
        }
    }
}

Test(mover, stands_against_a_wall_and_slides_along_it)
{
    // The wall is in pieces, whose seams must not catch the capsule.
    TestBox boxes[20];
    for (int i = 0; i < COUNT_OF(boxes); i++)
        boxes[i] = (TestBox){.center = {(float)i - 2, 2, 4.5f}, .size = {1, 4, 1}};
    TestWorld world;
    FOR_EACH_VARIANT (world, boxes, COUNT_OF(boxes), VEC3_ZERO) {
        test_world_hold(&world, run_ahead, 3);
        CHECK_VEC3(test_world_position(&world), vec3(0, 0, 3.7f), 1e-3);
        CHECK(world.mover.blocked && vec3_length(world.mover.velocity) < 1e-3f);
        test_world_hold(&world, run_toward(45), 3);
        const float along = 3 * sqrtf(0.5f);
        CHECK_VEC3(test_world_position(&world), vec3(open_distance(along, 3), 0, 3.7f), 0.01);
        CHECK_VEC3(world.mover.velocity, vec3(along, 0, 0), 0.01);
        CHECK(world.block_changes == 2);
    }
}

Test(mover, rests_in_any_corner_and_leaves_it)
{
    for (int opening = 20; opening <= 160; opening += 35) {
        const float half = (float)opening / 2;
        TestBox walls[2];
        for (int side = 0; side < 2; side++) {
            const float yaw = side ? half : -half;
            const Vec3 offset = vec3_turn(vec3(side ? -0.1f : 0.1f, 2, 0), yaw * DEGREES);
            walls[side] =
                (TestBox){.center = vec3_add(vec3(0, 0, 5), offset), .size = {0.2f, 4, 30}, .yaw = yaw};
        }
        TestWorld world;
        FOR_EACH_VARIANT (world, walls, 2, vec3(0.2f, 0, 0)) {
            test_world_hold(&world, run_ahead, 4);
            const Vec3 corner = test_world_position(&world);
            const int changes = world.block_changes;
            test_world_hold(&world, run_ahead, 1);
            CHECK(world.mover.blocked && world.block_changes == changes && changes == 1);
            CHECK_VEC3(test_world_position(&world), corner, 1e-4);
            if (opening < 150)
                CHECK_VEC3(corner, vec3(0, 0, 5 - 0.3f / sinf(half * DEGREES)), 0.03);
            test_world_hold(&world, run_toward(180), 1);
            CHECK_NEAR(test_world_position(&world).z, corner.z - open_distance(3, 1), 0.01);
        }
    }
}

Test(mover, climbs_stairs_while_pressed_against_their_wall)
{
    TestBox boxes[9];
    const int count = stair_boxes(boxes, 8, 0.18f, 0.28f) + 1;
    boxes[8] = (TestBox){.center = {0.8f, 3, 5}, .size = {1, 6, 30}};
    TestWorld world;
    FOR_EACH_VARIANT (world, boxes, count, VEC3_ZERO) {
        test_world_hold(&world, run_toward(30), 5);
        CHECK_VEC3(test_world_position(&world), vec3(0, 0, open_distance(3 * cosf(30 * DEGREES), 5)), 0.05);
        CHECK(world.air_ticks == 0 && world.block_changes == 0);
    }
}

Test(mover, falls_off_a_ledge_once_and_runs_on)
{
    const TestBox ledge = {.center = {0, 0.75f, 0}, .size = {4, 1.5f, 6}};
    for (uint32_t gait = 0; gait < 3; gait++) {
        TestWorld world;
        FOR_EACH_VARIANT (world, &ledge, 1, vec3(0, 1.51f, 0)) {
            for (int tick = 0; tick < 4 * world.options.rate; tick++) {
                test_world_tick(&world, (MoverIntent){.stick = VEC3_FORWARD, .gait = gait},
                                1 / (float)world.options.rate);
                if (world.mover.report.landed)
                    CHECK_NEAR(world.mover.report.landing_speed, sqrt(2 * 9.8 * 1.5), 0.25);
            }
            const float speed = mover_top_speed(&world.settings, gait, false);
            CHECK_VEC3(test_world_position(&world), vec3(0, 0, open_distance(speed, 4)), 0.02);
            CHECK(world.landings == 1);
        }
    }
}

Test(mover, stays_crouched_until_there_is_room)
{
    const TestBox ceiling = {.center = {0, 1.7f, 4}, .size = {4, 0.5f, 4}};
    TestWorld world;
    FOR_EACH_VARIANT (world, &ceiling, 1, VEC3_ZERO) {
        test_world_hold(&world, run_ahead, 2);
        CHECK(world.mover.blocked && test_world_position(&world).z < 1.71f);
        test_world_hold(&world, (MoverIntent){.stick = VEC3_FORWARD, .crouch = true}, 1);
        test_world_hold(&world, run_ahead, 2);
        CHECK(world.mover.crouched);
        CHECK_NEAR(world.mover.velocity.z, 1.3, 1e-3);
        test_world_hold(&world, run_ahead, 2);
        CHECK(!world.mover.crouched && world.air_ticks == 0);
    }
}

Test(mover, a_jump_stops_at_the_ceiling)
{
    const TestBox ceiling = {.center = {0, 2.5f, 0}, .size = {4, 1, 4}};
    TestWorld world;
    FOR_EACH_VARIANT (world, &ceiling, 1, VEC3_ZERO) {
        for (int i = 0; i < 8; i++) {
            test_world_hold(&world, (MoverIntent){.jump = true}, 0.05f);
            CHECK(test_world_position(&world).y < 0.201f);
        }
        CHECK(world.air_ticks > 0 && world.mover.mode == AMBLE_MODE_GROUND);
    }
}

Test(mover, stands_between_two_steep_faces_and_can_jump_out)
{
    const TestBox faces[2] = {{.center = {0, 3, 0}, .size = {20, 0.1f, 8}, .slope = 60},
                              {.center = {0, 3, 0}, .size = {20, 0.1f, 8}, .slope = -60}};
    TestWorld world;
    FOR_EACH_VARIANT (world, faces, 2, vec3(0, 6, 0.5f)) {
        test_world_hold(&world, rest, 2);
        const int air_ticks = world.air_ticks;
        test_world_hold(&world, run_toward(90), 1);
        CHECK(world.air_ticks == air_ticks);
        CHECK_VEC3(test_world_position(&world), vec3(open_distance(3, 1), 3.4f, 0), 0.05);
        test_world_hold(&world, (MoverIntent){.jump = true}, 0.2f);
        CHECK(test_world_position(&world).y > 4);
    }
}

Test(mover, does_not_tunnel_at_speed_or_in_a_hitch)
{
    const TestBox boxes[2] = {{.center = {0, 50, 20}, .size = {40, 100, 0}},
                              {.center = {0, 5, 0}, .size = {80, 0, 80}}};
    TestWorld world;
    FOR_EACH_VARIANT (world, boxes, 2, vec3(0, index % 2 ? 90 : 5, 0)) {
        world.settings.run_speed = 50;
        world.settings.acceleration = 200;
        for (int i = 0; i < 12; i++)
            test_world_tick(&world, run_ahead, i % 2 ? 0.5f : 100);
        CHECK_VEC3(test_world_position(&world), vec3(0, 5, 19.7f), 0.01);
    }
}

Test(mover, gets_out_of_whatever_it_starts_in)
{
    const TestBox boxes[2] = {{.center = {0, 2, 0}, .size = {6, 4, 2}},
                              {.center = {0, 2, 1.7f}, .size = {6, 4, 1}}};
    Random random = {3};
    for (int i = 0; i < 200; i++) {
        TestWorld world;
        const Vec3 start = vec3_add(vec3_mul(random_vec3(&random, 1), vec3(3, 2, 2)), VEC3_UP);
        test_world_open(&world, boxes, 2, (TestWorldOptions){.start = start});
        test_world_hold(&world, rest, 1.5f);
        Capsule capsule = mover_capsule(&world.mover, &world.settings);
        Hit hit;
        CHECK(!collision_overlap(world.collision, capsule, &hit) || hit.distance < 0.005f);
        CHECK(world.mover.mode == AMBLE_MODE_GROUND);
        test_world_close(&world);
    }
}

Test(mover, a_teleport_keeps_the_velocity_and_turns_it)
{
    TestWorld world;
    test_world_open(&world, NULL, 0, (TestWorldOptions){0});
    test_world_hold(&world, run_ahead, 1);
    mover_teleport(&world.mover, (Point){5000, 0, -5000}, 90 * DEGREES);
    test_world_hold(&world, run_toward(90), 1);
    CHECK_VEC3(point_sub(world.mover.position, (Point){5003, 0, -5000}), VEC3_ZERO, 1e-3);
    CHECK(world.air_ticks == 0);
    test_world_close(&world);
}

Test(mover, a_ramp_into_a_ceiling_blocks)
{
    const TestBox boxes[2] = {ramp_box(20, 3), {.center = {0, 3, 5}, .size = {40, 1, 20}}};
    TestWorld world;
    FOR_EACH_VARIANT (world, boxes, 2, VEC3_ZERO) {
        test_world_hold(&world, run_ahead, 3);
        CHECK_NEAR(test_world_position(&world).y, 2.5 - 1.8, 0.005);
        CHECK(world.mover.blocked && world.block_changes == 1 && world.air_ticks == 0);
    }
}

// Odd boxes bring the capsule to the very limits of steps and brinks. Which side of one it passes may turn
// on a millimetre, so a few courses are allowed to part.
Test(mover, neither_flickers_nor_depends_on_the_rate_among_odd_boxes)
{
    Random random = {4};
    int parted = 0;
    for (int course = 0; course < 200; course++) {
        TestBox boxes[2];
        for (int i = 0; i < 2; i++)
            boxes[i] = (TestBox){
                .center = {random_range(&random, -1, 1), 0, random_range(&random, 3, 4)},
                .size = {random_range(&random, 0.3f, 3), random_range(&random, 0.1f, 2),
                         random_range(&random, 0.3f, 3)},
                .slope = random_range(&random, -40, 40) * (float)i,
                .yaw = random_range(&random, -90, 90),
            };
        Vec3 ends[2];
        for (int fine = 0; fine < 2; fine++) {
            TestWorld world;
            test_world_open(&world, boxes, 2, (TestWorldOptions){.rate = fine ? 240 : 60});
            test_world_hold(&world, run_ahead, 3);
            CHECK(world.block_changes <= 3 && world.landings <= 2);
            ends[fine] = test_world_position(&world);
            test_world_close(&world);
        }
        parted += vec3_distance(ends[0], ends[1]) > 0.15f;
    }
    CHECK(parted <= 8);
}
