#include "base/memory.h"
#include "world/stage.h"

enum {
    VARIANT_COUNT = 12
};

/// Every case runs at three rates, on boxes and on triangles, at the origin and 5 km from it.
static StageOptions variant(int index, Vec3 start)
{
    static const int rates[] = {20, 60, 240};
    return (StageOptions){
        .origin = index / 6 ? (Point){5000, 0, -5000} : (Point){0},
        .as_mesh = index / 3 % 2,
        .rate = rates[index % 3],
        .start = start,
    };
}

#define FOR_EACH_VARIANT(stage, boxes, count, start)                                                 \
    for (int index = 0;                                                                              \
         index < VARIANT_COUNT && (stage_open(&(stage), boxes, count, variant(index, start)), true); \
         stage_close(&(stage)), index++)

static const MoverIntent rest = {0};
static const MoverIntent run_ahead = {.stick = {0, 0, 1}};
static const MoverIntent walk_ahead = {.stick = {0, 0, 1}, .gait = AMBLE_GAIT_WALK};

static MoverIntent run_toward(float degrees)
{
    return (MoverIntent){.stick = vec3_from_yaw(degrees * DEGREES)};
}

/// The way covered on open ground from a standing start.
static float open_distance(float speed, float seconds)
{
    return speed * seconds - square(speed) / (2 * stage_settings().acceleration);
}

Test(mover, keeps_its_speed_and_the_ground_on_stairs)
{
    static const float flights[][2] = {
        {0.18f, 0.28f}, {0.1f, 0.4f}, {0.22f, 0.22f}, {0.3f, 0.35f}, {0.44f, 0.6f}};
    for (int flight = 0; flight < COUNT_OF(flights); flight++) {
        StageBox boxes[8];
        const int count = stair_boxes(boxes, 8, flights[flight][0], flights[flight][1]);
        Stage stage;
        FOR_EACH_VARIANT (stage, boxes, count, VEC3_ZERO) {
            const MoverIntent intent = {.stick = vec3_from_yaw((float)(index % 4) * 0.2f),
                                        .gait = AMBLE_GAIT_SPRINT};
            double top = 0;
            for (int tick = 0; tick < 5 * stage.options.rate; tick++) {
                stage_tick(&stage, intent, 1 / (float)stage.options.rate);
                top = fmax(top, stage.mover.position.y);
                CHECK(stage.mover.mode == AMBLE_MODE_GROUND && !stage.mover.blocked);
                CHECK_NEAR(stage.step_rise, stage.mover.position.y, 2e-3);
            }
            CHECK_NEAR(top, 8 * flights[flight][0], 1e-3);
            CHECK_VEC3(stage_position(&stage), vec3_scale(intent.stick, open_distance(3.8f, 5)), 0.01);
        }
    }
}

Test(mover, climbs_a_step_from_rest_but_nothing_taller)
{
    for (int centimetres = 5; centimetres <= 80; centimetres += 5) {
        const float height = (float)centimetres / 100;
        const StageBox box = {.center = {0, height / 2, 5.3f}, .size = {10, height, 10}};
        Stage stage;
        FOR_EACH_VARIANT (stage, &box, 1, VEC3_ZERO) {
            stage_hold(&stage, walk_ahead, 1);
            const bool climbs = centimetres <= 45;
            CHECK_NEAR(stage_position(&stage).y, climbs ? height : 0, 1e-3);
            CHECK_NEAR(stage_position(&stage).z, climbs ? open_distance(1.3f, 1) : 0, 0.01);
            CHECK(stage.air_ticks == 0 && stage.block_changes == !climbs);
            CHECK(stage.mover.ground.surface == climbs);
        }
    }
}

Test(mover, steps_over_a_thin_rail)
{
    const StageBox rail = {.center = {0, 0.15f, 2}, .size = {10, 0.3f, 0.002f}};
    Stage stage;
    FOR_EACH_VARIANT (stage, &rail, 1, VEC3_ZERO) {
        stage_hold(&stage, run_ahead, 2);
        CHECK_VEC3(stage_position(&stage), vec3(0, 0, open_distance(3, 2)), 0.01);
        CHECK(stage.air_ticks == 0);
    }
}

Test(mover, follows_ramps_up_and_down_and_rests_on_them)
{
    for (int degrees = 5; degrees <= 44; degrees += 13) {
        const float rise = tanf((float)degrees * DEGREES);
        const StageBox ramp = ramp_box((float)degrees, 10 * rise);
        Stage stage;
        FOR_EACH_VARIANT (stage, &ramp, 1, VEC3_ZERO) {
            stage_hold(&stage, run_ahead, 2);
            CHECK_NEAR(stage_position(&stage).z, open_distance(3, 2), 0.01);
            stage_hold(&stage, rest, 1);
            const Vec3 stop = stage_position(&stage);
            CHECK_NEAR(stop.y, (stop.z - 2) * rise + 0.3 * (sqrtf(1 + square(rise)) - 1), 2e-3);
            CHECK_NEAR(stage.mover.ground.normal.y, cosf((float)degrees * DEGREES), 1e-3);
            stage_hold(&stage, rest, 1);
            CHECK_VEC3(stage_position(&stage), stop, 1e-5);
            stage_hold(&stage, run_toward(180), 2);
            CHECK_VEC3(stage_position(&stage), vec3(0, 0, stop.z - open_distance(3, 2)), 0.01);
            CHECK(stage.air_ticks == 0);
            CHECK_NEAR(stage.step_rise, 0, 0.02);
        }
    }
}

Test(mover, a_steep_face_blocks_and_cannot_be_jumped_up)
{
    for (int degrees = 48; degrees < 90; degrees += 12) {
        const StageBox face = ramp_box((float)degrees, 6);
        Stage stage;
        FOR_EACH_VARIANT (stage, &face, 1, VEC3_ZERO) {
            stage_hold(&stage, run_ahead, 3);
            CHECK(stage.mover.blocked && stage.block_changes == 1 && stage.air_ticks == 0);
            CHECK_NEAR(stage_position(&stage).y, 0, 1e-3);
            CHECK_NEAR(stage_position(&stage).z, 2 - 0.3 * tanf((float)degrees * DEGREES / 2), 0.01);
            for (int i = 0; i < 40; i++) {
                stage_hold(&stage, (MoverIntent){.stick = VEC3_FORWARD, .jump = i % 2}, 0.1f);
                CHECK(stage_position(&stage).y < 1);
            }
        }
    }
}

Test(mover, stands_against_a_wall_and_slides_along_it)
{
    // The wall is in pieces, whose seams must not catch the capsule.
    StageBox boxes[20];
    for (int i = 0; i < COUNT_OF(boxes); i++)
        boxes[i] = (StageBox){.center = {(float)i - 2, 2, 4.5f}, .size = {1, 4, 1}};
    Stage stage;
    FOR_EACH_VARIANT (stage, boxes, COUNT_OF(boxes), VEC3_ZERO) {
        stage_hold(&stage, run_ahead, 3);
        CHECK_VEC3(stage_position(&stage), vec3(0, 0, 3.7f), 1e-3);
        CHECK(stage.mover.blocked && vec3_length(stage.mover.velocity) < 1e-3f);
        stage_hold(&stage, run_toward(45), 3);
        const float along = 3 * sqrtf(0.5f);
        CHECK_VEC3(stage_position(&stage), vec3(open_distance(along, 3), 0, 3.7f), 0.01);
        CHECK_VEC3(stage.mover.velocity, vec3(along, 0, 0), 0.01);
        CHECK(stage.block_changes == 2);
    }
}

Test(mover, rests_in_any_corner_and_leaves_it)
{
    for (int opening = 20; opening <= 160; opening += 35) {
        const float half = (float)opening / 2;
        StageBox walls[2];
        for (int side = 0; side < 2; side++) {
            const float yaw = side ? half : -half;
            const Vec3 offset = vec3_turn(vec3(side ? -0.1f : 0.1f, 2, 0), yaw * DEGREES);
            walls[side] =
                (StageBox){.center = vec3_add(vec3(0, 0, 5), offset), .size = {0.2f, 4, 30}, .yaw = yaw};
        }
        Stage stage;
        FOR_EACH_VARIANT (stage, walls, 2, vec3(0.2f, 0, 0)) {
            stage_hold(&stage, run_ahead, 4);
            const Vec3 corner = stage_position(&stage);
            const int changes = stage.block_changes;
            stage_hold(&stage, run_ahead, 1);
            CHECK(stage.mover.blocked && stage.block_changes == changes && changes == 1);
            CHECK_VEC3(stage_position(&stage), corner, 1e-4);
            if (opening < 150)
                CHECK_VEC3(corner, vec3(0, 0, 5 - 0.3f / sinf(half * DEGREES)), 0.03);
            stage_hold(&stage, run_toward(180), 1);
            CHECK_NEAR(stage_position(&stage).z, corner.z - open_distance(3, 1), 0.01);
        }
    }
}

Test(mover, climbs_stairs_while_pressed_against_their_wall)
{
    StageBox boxes[9];
    const int count = stair_boxes(boxes, 8, 0.18f, 0.28f) + 1;
    boxes[8] = (StageBox){.center = {0.8f, 3, 5}, .size = {1, 6, 30}};
    Stage stage;
    FOR_EACH_VARIANT (stage, boxes, count, VEC3_ZERO) {
        stage_hold(&stage, run_toward(30), 5);
        CHECK_VEC3(stage_position(&stage), vec3(0, 0, open_distance(3 * cosf(30 * DEGREES), 5)), 0.05);
        CHECK(stage.air_ticks == 0 && stage.block_changes == 0);
    }
}

Test(mover, falls_off_a_ledge_once_and_runs_on)
{
    const StageBox ledge = {.center = {0, 0.75f, 0}, .size = {4, 1.5f, 6}};
    for (uint32_t gait = 0; gait < 3; gait++) {
        Stage stage;
        FOR_EACH_VARIANT (stage, &ledge, 1, vec3(0, 1.51f, 0)) {
            for (int tick = 0; tick < 4 * stage.options.rate; tick++) {
                stage_tick(&stage, (MoverIntent){.stick = VEC3_FORWARD, .gait = gait},
                           1 / (float)stage.options.rate);
                if (stage.mover.report.landed)
                    CHECK_NEAR(stage.mover.report.landing_speed, sqrt(2 * 9.8 * 1.5), 0.25);
            }
            const float speed = mover_top_speed(&stage.settings, gait, false);
            CHECK_VEC3(stage_position(&stage), vec3(0, 0, open_distance(speed, 4)), 0.02);
            CHECK(stage.landings == 1);
        }
    }
}

Test(mover, stays_crouched_until_there_is_room)
{
    const StageBox ceiling = {.center = {0, 1.7f, 4}, .size = {4, 0.5f, 4}};
    Stage stage;
    FOR_EACH_VARIANT (stage, &ceiling, 1, VEC3_ZERO) {
        stage_hold(&stage, run_ahead, 2);
        CHECK(stage.mover.blocked && stage_position(&stage).z < 1.71f);
        stage_hold(&stage, (MoverIntent){.stick = VEC3_FORWARD, .crouch = true}, 1);
        stage_hold(&stage, run_ahead, 2);
        CHECK(stage.mover.crouched);
        CHECK_NEAR(stage.mover.velocity.z, 1.3, 1e-3);
        stage_hold(&stage, run_ahead, 2);
        CHECK(!stage.mover.crouched && stage.air_ticks == 0);
    }
}

Test(mover, a_jump_stops_at_the_ceiling)
{
    const StageBox ceiling = {.center = {0, 2.5f, 0}, .size = {4, 1, 4}};
    Stage stage;
    FOR_EACH_VARIANT (stage, &ceiling, 1, VEC3_ZERO) {
        for (int i = 0; i < 8; i++) {
            stage_hold(&stage, (MoverIntent){.jump = true}, 0.05f);
            CHECK(stage_position(&stage).y < 0.201f);
        }
        CHECK(stage.air_ticks > 0 && stage.mover.mode == AMBLE_MODE_GROUND);
    }
}

Test(mover, stands_between_two_steep_faces_and_can_jump_out)
{
    const StageBox faces[2] = {{.center = {0, 3, 0}, .size = {20, 0.1f, 8}, .slope = 60},
                               {.center = {0, 3, 0}, .size = {20, 0.1f, 8}, .slope = -60}};
    Stage stage;
    FOR_EACH_VARIANT (stage, faces, 2, vec3(0, 6, 0.5f)) {
        stage_hold(&stage, rest, 2);
        const int air_ticks = stage.air_ticks;
        stage_hold(&stage, run_toward(90), 1);
        CHECK(stage.air_ticks == air_ticks);
        CHECK_VEC3(stage_position(&stage), vec3(open_distance(3, 1), 3.4f, 0), 0.05);
        stage_hold(&stage, (MoverIntent){.jump = true}, 0.2f);
        CHECK(stage_position(&stage).y > 4);
    }
}

Test(mover, rides_a_platform_and_jumps_with_it)
{
    for (int way = -1; way <= 1; way++) {
        const StageBox platform = {
            .center = {0, 20, 0}, .size = {4, 0.2f, 4}, .velocity = {4, 2 * (float)way, 1}};
        Stage stage;
        FOR_EACH_VARIANT (stage, &platform, 1, vec3(0, 20.11f, 0)) {
            stage_tick(&stage, rest, 1e-4f);
            stage_hold(&stage, rest, 2);
            CHECK(stage.air_ticks == 0 && vec3_length(stage.mover.velocity) == 0);
            CHECK_VEC3(vec3_scale(stage.mover.report.carry.displacement, (float)stage.options.rate),
                       platform.velocity, 0.01);
            CHECK_NEAR(stage.step_rise, 0, 1e-3);
            stage_hold(&stage, (MoverIntent){.jump = true}, 2);
            CHECK(stage.air_ticks > 0 && stage.mover.ground.body == 1);
            CHECK_VEC3(stage_position(&stage), vec3_add_scaled(vec3(0, 20.1f, 0), platform.velocity, 4),
                       0.02);
        }
    }
}

Test(mover, turns_with_a_turntable)
{
    const StageBox table = {.center = {0, 0.1f, 0}, .size = {6, 0.2f, 6}, .spin = 45};
    Stage stage;
    FOR_EACH_VARIANT (stage, &table, 1, vec3(2, 0.21f, 0)) {
        stage_tick(&stage, rest, 1e-4f);
        stage_hold(&stage, rest, 18);
        CHECK_VEC3(stage_position(&stage), vec3(0, 0.2f, -2), 1e-3);
        CHECK_NEAR(stage.mover.yaw, 90 * DEGREES, 1e-3);
        CHECK(stage.air_ticks == 0);
    }
}

Test(mover, a_wall_wipes_it_off_a_platform)
{
    const StageBox boxes[2] = {{.center = {0, 0.9f, 0}, .size = {2, 0.2f, 2}, .velocity = {0, 0, 8}},
                               {.center = {0, 3.1f, 3}, .size = {6, 4, 0.02f}}};
    Stage stage;
    FOR_EACH_VARIANT (stage, boxes, 2, vec3(0, 1, 0)) {
        stage_hold(&stage, rest, 2);
        CHECK(stage_position(&stage).z < 2.8f);
        CHECK_NEAR(stage_position(&stage).y, 0, 1e-3);
    }
}

Test(mover, a_moving_wall_pushes_it)
{
    const StageBox wall = {.center = {0, 1, -1}, .size = {4, 2, 0.2f}, .velocity = {0, 0, 2}};
    Stage stage;
    FOR_EACH_VARIANT (stage, &wall, 1, VEC3_ZERO) {
        stage_hold(&stage, rest, 2);
        CHECK_VEC3(stage_position(&stage), vec3(0, 0, 3.4f), 0.01);
    }
}

Test(mover, does_not_tunnel_at_speed_or_in_a_hitch)
{
    const StageBox boxes[2] = {{.center = {0, 50, 20}, .size = {40, 100, 0}},
                               {.center = {0, 5, 0}, .size = {80, 0, 80}}};
    Stage stage;
    FOR_EACH_VARIANT (stage, boxes, 2, vec3(0, index % 2 ? 90 : 5, 0)) {
        stage.settings.run_speed = 50;
        stage.settings.acceleration = 200;
        for (int i = 0; i < 12; i++)
            stage_tick(&stage, run_ahead, i % 2 ? 0.5f : 100);
        CHECK_VEC3(stage_position(&stage), vec3(0, 5, 19.7f), 0.01);
    }
}

Test(mover, gets_out_of_whatever_it_starts_in)
{
    const StageBox boxes[2] = {{.center = {0, 2, 0}, .size = {6, 4, 2}},
                               {.center = {0, 2, 1.7f}, .size = {6, 4, 1}}};
    Random random = {3};
    for (int i = 0; i < 200; i++) {
        Stage stage;
        const Vec3 start = vec3_add(vec3_mul(random_vec3(&random, 1), vec3(3, 2, 2)), VEC3_UP);
        stage_open(&stage, boxes, 2, (StageOptions){.start = start});
        stage_hold(&stage, rest, 1.5f);
        Capsule capsule = mover_capsule(&stage.mover, &stage.settings);
        Hit hit;
        CHECK(!collision_overlap(stage.collision, capsule, &hit) || hit.distance < 0.005f);
        CHECK(stage.mover.mode == AMBLE_MODE_GROUND);
        stage_close(&stage);
    }
}

Test(mover, a_teleport_keeps_the_velocity_and_turns_it)
{
    Stage stage;
    stage_open(&stage, NULL, 0, (StageOptions){0});
    stage_hold(&stage, run_ahead, 1);
    mover_teleport(&stage.mover, (Point){5000, 0, -5000}, 90 * DEGREES);
    stage_hold(&stage, run_toward(90), 1);
    CHECK_VEC3(point_sub(stage.mover.position, (Point){5003, 0, -5000}), VEC3_ZERO, 1e-3);
    CHECK(stage.air_ticks == 0);
    stage_close(&stage);
}

Test(mover, a_ramp_into_a_ceiling_blocks)
{
    const StageBox boxes[2] = {ramp_box(20, 3), {.center = {0, 3, 5}, .size = {40, 1, 20}}};
    Stage stage;
    FOR_EACH_VARIANT (stage, boxes, 2, VEC3_ZERO) {
        stage_hold(&stage, run_ahead, 3);
        CHECK_NEAR(stage_position(&stage).y, 2.5 - 1.8, 0.005);
        CHECK(stage.mover.blocked && stage.block_changes == 1 && stage.air_ticks == 0);
    }
}

Test(mover, a_press_squeezes_it_out_sideways_and_not_through_the_floor)
{
    const StageBox boxes[2] = {{.center = {0, 5, 0}, .size = {40, 0, 40}},
                               {.center = {0, 8, 0}, .size = {2, 2, 2}, .velocity = {0, -1, 0}}};
    Stage stage;
    FOR_EACH_VARIANT (stage, boxes, 2, vec3(0.2f, 5, 0)) {
        stage_hold(&stage, rest, 2);
        CHECK_NEAR(stage_position(&stage).y, 5, 0.005);
        CHECK(vec3_length(vec3_flat(stage_position(&stage))) > 1.29f);
    }
}

Test(mover, falls_when_its_platform_is_gone)
{
    const StageBox table = {.center = {0, 1, 0}, .size = {2, 2, 2}, .spin = 10};
    Stage stage;
    stage_open(&stage, &table, 1, (StageOptions){.start = {0, 2, 0}});
    stage_hold(&stage, rest, 1);
    stage.collision = NULL;
    stage_hold(&stage, rest, 1);
    CHECK_VEC3(stage_position(&stage), VEC3_ZERO, 1e-3);
    CHECK(stage.air_ticks > 30 && stage.mover.ground.body == 0);
    stage_close(&stage);
}

// Odd boxes bring the capsule to the very limits of steps and brinks. Which side of one it passes may turn
// on a millimetre, so a few courses are allowed to part.
Test(mover, neither_flickers_nor_depends_on_the_rate_among_odd_boxes)
{
    Random random = {4};
    int parted = 0;
    for (int course = 0; course < 200; course++) {
        StageBox boxes[2];
        for (int i = 0; i < 2; i++)
            boxes[i] = (StageBox){
                .center = {random_range(&random, -1, 1), 0, random_range(&random, 3, 4)},
                .size = {random_range(&random, 0.3f, 3), random_range(&random, 0.1f, 2),
                         random_range(&random, 0.3f, 3)},
                .slope = random_range(&random, -40, 40) * (float)i,
                .yaw = random_range(&random, -90, 90),
            };
        Vec3 ends[2];
        for (int fine = 0; fine < 2; fine++) {
            Stage stage;
            stage_open(&stage, boxes, 2, (StageOptions){.rate = fine ? 240 : 60});
            stage_hold(&stage, run_ahead, 3);
            CHECK(stage.block_changes <= 3 && stage.landings <= 2);
            ends[fine] = stage_position(&stage);
            stage_close(&stage);
        }
        parted += vec3_distance(ends[0], ends[1]) > 0.15f;
    }
    CHECK(parted <= 8);
}
