// Tests of a run's measures of foot slip and penetration.
#include "run/quality.h"

#include "support/program.h"

/// The quality of one second in which the rest pose glides, `depth` into the surface at `ground`.
static Quality sweep_coarsely(Box *box, float ground, float speed, float depth)
{
    Arena arena = {0};
    amble_pack *pack = starter_pack_load();
    const Scenario scenario = {.duration = 1, .hz = 60, .boxes = box, .box_count = box != NULL};
    BodySnapshot snapshot = {.models = ARENA_ARRAY(&arena, Matrix, pack->skeleton.joint_count)};
    for (int joint = 0; joint < pack->skeleton.joint_count; joint++)
        snapshot.models[joint] =
            matrix_from_transform(skeleton_joint_model(&pack->skeleton, pack->skeleton.rest, joint));
    Track track = track_create(&arena, &scenario, pack);
    float tick_seconds[60];
    for (int tick = 0; tick < 60; tick++) {
        snapshot.time = (tick + 1) / scenario.hz;
        snapshot.position = (Point){0, ground - depth, speed * snapshot.time};
        track_add(&track, &snapshot, true, false);
        tick_seconds[tick] = tick == 7 ? 9 : 1;
    }
    const Quality quality = quality_measure(&track, tick_seconds);
    amble_pack_destroy(pack);
    arena_free(&arena);
    return quality;
}

Test(quality, a_gliding_figure_slips_at_its_speed)
{
    const Quality quality = sweep_coarsely(NULL, 0, 0.2f, 0);
    CHECK_NEAR(quality.slip, 0.2, 1e-4);
    CHECK_NEAR(quality.sink.value, 0, 1e-5);
    CHECK(quality.median_tick == 1);
}

Test(quality, feet_that_ride_on_a_box_do_not_slip_and_sink_by_their_depth)
{
    Box ferry = {.center = {0, 0.25, 0}, .size = {4, 0.5f, 4}, .velocity = {0, 0, 2}};
    const Quality quality = sweep_coarsely(&ferry, 0.5f, 2, 0.015f);
    CHECK_NEAR(quality.slip, 0, 1e-4);
    CHECK_NEAR(quality.sink.value, 0.015, 1e-5);
    CHECK_NEAR(sweep_coarsely(&ferry, 0.5f, 1.9f, 0).slip, 0.1, 1e-4);
}

Test(quality, walking_into_a_wall_is_penetration)
{
    Box wall = {.center = {0, 2, 1.5}, .size = {4, 4, 1}};
    CHECK(sweep_coarsely(&wall, 0, 0.5f, 0).intrusion.value == 0);
    CHECK_NEAR(sweep_coarsely(&wall, 0, 2, 0).intrusion.value, 0.5, 0.02);
}
