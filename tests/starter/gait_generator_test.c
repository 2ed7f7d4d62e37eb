#include "core/starter/gait_take.h"
#include "core/starter/stride_statistics.h"
#include "starter/motion_checks.h"

#include <string.h>

static Pace random_pace(Random *random)
{
    const float heading = random_range(random, -120, 120);
    return (Pace){random_range(random, 0.4f, 3.5f), heading, heading + random_range(random, -20, 20), 0, 0};
}

Test(gait_generator, keeps_its_footing_on_courses_that_are_not_in_the_set)
{
    Arena arena = {0};
    const Rig *rig = mannequin_rig(&arena);
    Random random = {5};
    for (int i = 0; i < 12; i++) {
        const RootTrajectory trajectory = {.pace = {.speed = random_range(&random, 0.4f, 3.5f)},
                                           .changes = {{0.5f, 0.7f, 0.8f, random_pace(&random)}},
                                           .duration = 2,
                                           .plant_time = random_range(&random, 0, 1)};
        Take take = gait_take(&arena, rig, &trajectory);
        take.name = arena_format(&arena, "course %d", i);
        check_footing(&take);

        const Root *end = &take.root[take.frame_count - 1];
        const Pace pace = trajectory.changes[0].pace;
        CHECK_VEC3(vec3_scale(vec3_sub(end->position, end[-1].position), take.rate),
                   vec3_scale(vec3_from_yaw(pace.heading * DEGREES), pace.speed), 1e-3);
        CHECK_NEAR(end->yaw, pace.facing * DEGREES, 1e-5);

        const Take again = gait_take(&arena, rig, &trajectory);
        CHECK(memcmp(take.locals, again.locals, sizeof(Transform) * MANNEQUIN_JOINTS * take.frame_count) ==
              0);
    }
    arena_free(&arena);
}

Test(gait_generator, a_run_flies_and_a_walk_never_does)
{
    Arena arena = {0};
    const Rig *rig = mannequin_rig(&arena);
    const float speeds[] = {0.3f, 0.8f, 1.5f, 2.2f, 4.4f, 6.5f};
    for (int i = 0; i < 6; i++) {
        Take take = gait_take(&arena, rig, &(RootTrajectory){.pace.speed = speeds[i]});
        take.name = "a cycle";
        int flying = 0;
        for (int frame = 0; frame < take.frame_count; frame++)
            flying += take.contacts[SIDE_LEFT][frame] + take.contacts[SIDE_RIGHT][frame] == 0;
        CHECK((flying > 0) == (speeds[i] > 2));
        CHECK(take.tags[0] == (speeds[i] > 2 ? TAG_RUN : TAG_WALK));
        check_seam(&take);

        // Measuring finds the speed and the cadence that the root and the loop's length give.
        Strides strides = {0};
        strides_measure(&arena, &take, &strides);
        const GaitStride mean = strides_mean(&strides, (GaitBand){0, 10, speeds[i] > 2, WAY_FORWARD});
        CHECK(mean.count >= 4);
        CHECK_NEAR(mean.timing.speed, speeds[i], 0.01);
        CHECK_NEAR(mean.timing.cadence, 2 / take_duration(&take), 0.01);
    }
    arena_free(&arena);
}
