// Tests of the mover's predictions against what it then does.
#include "base/memory.h"
#include "mover/prediction.h"
#include "world/test_world.h"

static const float times[] = {0, 0.2f, 0.35f, 0.7f, 1};

static Prediction predict(const TestWorld *world, const amble_collision *collision, MoverIntent intent)
{
    Prediction prediction;
    mover_predict(&world->mover, &world->settings, collision, &intent, times, COUNT_OF(times), &prediction);
    return prediction;
}

/// Plays the intent for a while, and at each tenth of a second checks that what was foretold comes true.
static void check_comes_true(TestWorld *world, MoverIntent intent, int tenths, float tolerance)
{
    for (int tenth = 0; tenth < tenths; tenth++) {
        test_world_hold(world, intent, 0.1f);
        const Prediction prediction = predict(world, world->collision, intent);
        const Mover present = world->mover;
        for (int i = 0; i < COUNT_OF(times); i++) {
            test_world_hold(world, intent, times[i] - times[int_max(i - 1, 0)]);
            const Vec3 error =
                vec3_sub(prediction.samples[i].offset, point_sub(world->mover.position, present.position));
            // A fall starts only when a stride ends, and a prediction's strides are longer.
            CHECK_NEAR(vec3_length(vec3_flat(error)), 0, tolerance);
            CHECK_NEAR(error.y, 0,
                       world->mover.mode == AMBLE_MODE_AIR || prediction.samples[i].airborne ? 0.4 : 0.1);
        }
        world->mover = present;
    }
}

Test(prediction, comes_true_on_open_ground)
{
    Random random = {1};
    TestWorld world;
    test_world_open(&world, NULL, 0, (TestWorldOptions){0});
    for (int i = 0; i < 50; i++) {
        const Vec3 stick = vec3_limit(vec3_flat(random_vec3(&random, i % 4 ? 2 : 0)), 1);
        check_comes_true(
            &world, (MoverIntent){stick, random_bits(&random) % 3, .crouch = i % 7 == 0, .jump = i % 5 == 0},
            3, 0.03f);
    }
    test_world_close(&world);
}

Test(prediction, comes_true_on_stairs_ramps_ledges_and_walls)
{
    TestBox boxes[8];
    for (int scene = 0; scene < 5; scene++) {
        const int count = scene == 0 ? stair_boxes(boxes, 8, 0.18f, 0.28f) : 1;
        if (scene == 1 || scene == 2)
            boxes[0] = ramp_box(scene == 1 ? 20 : 60, 1.5f);
        if (scene >= 3)
            boxes[0] = (TestBox){.center = {0, 2, 4}, .size = {scene == 3 ? 40 : 7, 4, 1}};
        for (int degrees = 0; degrees <= 40; degrees += 40) {
            TestWorld world;
            test_world_open(&world, boxes, count, (TestWorldOptions){0});
            check_comes_true(&world, (MoverIntent){.stick = vec3_from_yaw((float)degrees * DEGREES)}, 40,
                             scene == 4 ? 0.25f : 0.06f);
            test_world_close(&world);
        }
    }
}

Test(prediction, foresees_a_landing)
{
    TestWorld world;
    test_world_open(&world, NULL, 0, (TestWorldOptions){0});
    CHECK(!predict(&world, NULL, (MoverIntent){0}).samples[3].airborne);
    test_world_hold(&world, (MoverIntent){.jump = true}, 0.1f);
    const Prediction prediction = predict(&world, NULL, (MoverIntent){0});
    CHECK(prediction.samples[3].airborne && !prediction.samples[4].airborne);
    test_world_close(&world);
}

static bool counted_sweep(void *count, const amble_capsule *capsule, const float direction[3], float length,
                          amble_hit *hit)
{
    ++*(int *)count;
    hit->normal[1] = 1;
    hit->distance = (float)capsule->bottom[1];
    return direction[1] < -0.5f && hit->distance < length;
}

Test(prediction, open_ground_costs_two_sweeps_a_sample_and_rest_none)
{
    TestWorld world;
    test_world_open(&world, NULL, 0, (TestWorldOptions){0});
    int sweeps = 0;
    const amble_collision counter = {.size = sizeof counter, .user = &sweeps, .sweep = counted_sweep};
    predict(&world, &counter, (MoverIntent){0});
    CHECK(sweeps == 0);
    predict(&world, &counter, (MoverIntent){.stick = VEC3_FORWARD});
    CHECK(sweeps == 8);
    test_world_close(&world);
}
