// Tests of capsules that collide with each other.
#include "base/memory.h"
#include "world/test_world.h"
#include "world/world.h"

enum {
    MOST_MOVERS = 30
};

static const float OVERLAP_LIMIT = 1e-3f;

typedef struct Throng {
    TestWorld world;
    Mover movers[MOST_MOVERS];
    MoverIntent intents[MOST_MOVERS];
    int count;
    float dt;
    float least_gap;    ///< Between any two, after any tick so far.
    float longest_step; ///< Along the ground, likewise.
} Throng;

static void throng_open(Throng *throng, const TestBox *boxes, int box_count, int rate)
{
    *throng = (Throng){.dt = 1 / (float)rate, .least_gap = INFINITY};
    test_world_open(&throng->world, boxes, box_count, (TestWorldOptions){0});
}

static Vec3 position_of(const Throng *throng, int index)
{
    return point_sub(throng->movers[index].position, (Point){0});
}

static void publish(Throng *throng, int index)
{
    const Mover *mover = &throng->movers[index];
    CHECK(world_place_character(throng->world.built_in, (uint32_t)index + 1,
                                mover_capsule(mover, &throng->world.settings), mover->base_velocity));
}

static void throng_add(Throng *throng, Vec3 position, Vec3 stick, uint32_t gait)
{
    const int index = throng->count++;
    mover_reset(&throng->movers[index], point_from_vec3(position), 0);
    throng->intents[index] = (MoverIntent){.stick = stick, .gait = gait};
    CHECK(world_add_character(throng->world.built_in, NULL) == (uint32_t)index + 1);
    publish(throng, index);
}

/// The gap between the nearest two capsules, by the test's own arithmetic.
static float least_gap(const Throng *throng)
{
    const MoverSettings *settings = &throng->world.settings;
    float least = INFINITY;
    for (int i = 0; i < throng->count; i++) {
        for (int k = 0; k < i; k++) {
            const Vec3 apart = point_sub(throng->movers[i].position, throng->movers[k].position);
            const bool lower_crouches = throng->movers[apart.y > 0 ? k : i].crouched;
            const float axis =
                (lower_crouches ? settings->crouched_height : settings->height) - 2 * settings->radius;
            const Vec3 between = {apart.x, maximum(fabsf(apart.y) - axis, 0), apart.z};
            least = minimum(least, vec3_length(between) - 2 * settings->radius);
        }
    }
    return least;
}

static void throng_tick(Throng *throng)
{
    TestWorld *world = &throng->world;
    test_world_move_boxes(world, throng->dt);
    for (int i = 0; i < throng->count; i++) {
        Mover *mover = &throng->movers[i];
        const Point before = mover->position;
        mover_step(mover, &world->settings, amble_world_character_collision(world->built_in, (uint32_t)i + 1),
                   &throng->intents[i], throng->dt);
        throng->longest_step =
            maximum(throng->longest_step, vec3_length(vec3_flat(point_sub(mover->position, before))));
        CHECK(!mover->crushed);
        for (int box = 0; box < world->box_count; box++)
            CHECK(test_box_depth(world, box, vec3_add(position_of(throng, i), vec3(0, 0.3f, 0))) < -0.29f);
    }
    for (int i = 0; i < throng->count; i++)
        publish(throng, i);
    throng->least_gap = minimum(throng->least_gap, least_gap(throng));
}

static void throng_hold(Throng *throng, float seconds)
{
    for (int tick = 0; tick < (int)(seconds / throng->dt + 0.5f); tick++)
        throng_tick(throng);
}

static Throng throng;

static void close_throng(void)
{
    test_world_close(&throng.world);
}

Test(neighbors, head_on_they_stop_face_to_face_at_any_speed_and_rate)
{
    static const int RATES[] = {4, 20, 60, 240};
    for (int i = 0; i < 2 * COUNT_OF(RATES); i++) {
        throng_open(&throng, NULL, 0, RATES[i / 2]);
        throng.world.settings.sprint_speed = i % 2 ? 50 : 5.5f;
        throng.world.settings.acceleration = 200;
        throng_add(&throng, vec3(0, 0, -5), VEC3_FORWARD, AMBLE_GAIT_SPRINT);
        throng_add(&throng, vec3(0, 0, 5), vec3(0, 0, -1), AMBLE_GAIT_SPRINT);
        throng_hold(&throng, 2);
        CHECK(throng.least_gap > -OVERLAP_LIMIT);
        CHECK_VEC3(position_of(&throng, 0), vec3(0, 0, -0.3f), 1e-3);
        CHECK(throng.movers[0].blocked && vec3_length(throng.movers[0].velocity) < 0.05f);
        close_throng();
    }
}

Test(neighbors, a_runner_slides_round_one_who_stands_and_does_not_move_it, .fini = close_throng)
{
    throng_open(&throng, NULL, 0, 60);
    throng_add(&throng, vec3(0.15f, 0, -3), VEC3_FORWARD, AMBLE_GAIT_RUN);
    throng_add(&throng, VEC3_ZERO, VEC3_ZERO, AMBLE_GAIT_RUN);
    for (int tick = 0; tick < 180; tick++) {
        throng_tick(&throng);
        CHECK(!throng.movers[0].blocked);
    }
    CHECK(position_of(&throng, 0).z > 2 && throng.least_gap > -OVERLAP_LIMIT);
    CHECK_VEC3(position_of(&throng, 1), VEC3_ZERO, 0);
}

Test(neighbors, a_knock_back_ends_on_one_who_stands_behind, .fini = close_throng)
{
    throng_open(&throng, NULL, 0, 60);
    throng_add(&throng, vec3(0, 0, -2), VEC3_ZERO, AMBLE_GAIT_RUN);
    throng_add(&throng, VEC3_ZERO, VEC3_ZERO, AMBLE_GAIT_RUN);
    mover_launch(&throng.movers[0], vec3(0, 0, 80));
    throng_hold(&throng, 0.5f);
    CHECK(vec3_length(throng.movers[0].knock) < 0.01f && throng.least_gap > -OVERLAP_LIMIT);
    CHECK_VEC3(position_of(&throng, 0), vec3(0, 0, -0.6f), 1e-3);
    CHECK_VEC3(position_of(&throng, 1), VEC3_ZERO, 0);
}

Test(neighbors, a_runner_behind_a_walker_keeps_an_even_walk, .fini = close_throng)
{
    throng_open(&throng, NULL, 0, 60);
    throng_add(&throng, vec3(0, 0, -1), VEC3_FORWARD, AMBLE_GAIT_RUN);
    throng_add(&throng, VEC3_ZERO, VEC3_FORWARD, AMBLE_GAIT_WALK);
    throng_hold(&throng, 2);
    const MoverSettings *settings = &throng.world.settings;
    for (int tick = 0; tick < 30; tick++) {
        throng_tick(&throng);
        CHECK_NEAR(throng.movers[0].velocity.z, settings->walk_speed, 0.01);
        CHECK_NEAR(throng.movers[1].velocity.z, settings->walk_speed, 0.01);
        CHECK_NEAR(throng.movers[0].stick.z * settings->run_speed, settings->walk_speed, 0.01);
    }
}

Test(neighbors, a_crowd_presses_through_a_doorway)
{
    const TestBox walls[] = {{.center = {-5.75f, 1.5f, 0}, .size = {10, 3, 0.2f}},
                             {.center = {5.75f, 1.5f, 0}, .size = {10, 3, 0.2f}}};
    for (int rate = 15; rate <= 60; rate *= 4) {
        Random random = {(uint64_t)rate};
        throng_open(&throng, walls, COUNT_OF(walls), rate);
        for (int row = 0; row < 4; row++)
            for (int column = -2; column <= 2; column++)
                throng_add(&throng,
                           vec3((float)column + random_range(&random, -0.15f, 0.15f), 0, (float)(-2 - row)),
                           VEC3_ZERO, AMBLE_GAIT_RUN);
        for (int tick = 0; tick < 10 * rate; tick++) {
            for (int i = 0; i < throng.count; i++) {
                const Vec3 at = position_of(&throng, i);
                throng.intents[i].stick =
                    vec3_direction(vec3(at.z < 0 ? -at.x : 0, 0, fabsf(at.z) + 1), VEC3_ZERO);
            }
            throng_tick(&throng);
        }
        CHECK(throng.least_gap > -OVERLAP_LIMIT);
        int through = 0;
        for (int i = 0; i < throng.count; i++) {
            CHECK_NEAR(position_of(&throng, i).y, 0, 1e-3);
            through += position_of(&throng, i).z > 0;
        }
        CHECK(through >= 5); // With no avoidance, the rest may wedge into an arch.
        close_throng();
    }
}

Test(neighbors, those_spawned_on_one_spot_part_at_a_walk)
{
    const TestBox corner[] = {{.center = {-0.4f, 1, 0}, .size = {0.2f, 2, 20}},
                              {.center = {0, 1, -0.4f}, .size = {20, 2, 0.2f}}};
    static const int COUNTS[] = {2, 3, 7, MOST_MOVERS};
    for (int round = 0; round < 2 * COUNT_OF(COUNTS); round++) {
        throng_open(&throng, corner, round % 2 * COUNT_OF(corner), 30);
        for (int i = 0; i < COUNTS[round / 2]; i++)
            throng_add(&throng, VEC3_ZERO, VEC3_ZERO, AMBLE_GAIT_RUN);
        throng_hold(&throng, throng.count == 2 ? 1 : 12);
        CHECK(least_gap(&throng) > -0.01f && throng.longest_step < 1.01f * throng.dt);
        for (int i = 0; i < throng.count; i++)
            CHECK(vec3_length(throng.movers[i].velocity) == 0 && fabsf(position_of(&throng, i).y) < 1e-3f);
        close_throng();
    }
}

Test(neighbors, one_who_drops_on_a_head_slips_off_it)
{
    for (int i = 0; i < 4; i++) {
        throng_open(&throng, NULL, 0, 60);
        throng_add(&throng, vec3(0.15f * (float)i, 8, 0), VEC3_ZERO, AMBLE_GAIT_RUN);
        throng_add(&throng, VEC3_ZERO, VEC3_ZERO, AMBLE_GAIT_RUN);
        for (int tick = 0; tick < 130; tick++) {
            throng_tick(&throng);
            CHECK(throng.movers[0].mode == AMBLE_MODE_AIR || position_of(&throng, 0).y < 1e-3f);
        }
        CHECK(throng.least_gap > -OVERLAP_LIMIT && throng.movers[0].mode == AMBLE_MODE_GROUND);
        CHECK(vec3_length(position_of(&throng, 0)) < 0.7f && vec3_length(position_of(&throng, 1)) < 0.3f);
        close_throng();
    }
}

Test(neighbors, one_who_crouches_under_another_stays_down, .fini = close_throng)
{
    throng_open(&throng, NULL, 0, 60);
    throng_add(&throng, vec3(0, 1.5f, 0), VEC3_ZERO, AMBLE_GAIT_RUN);
    throng_add(&throng, VEC3_ZERO, VEC3_ZERO, AMBLE_GAIT_RUN);
    throng.movers[1].crouched = true;
    publish(&throng, 1);
    throng_hold(&throng, 0.2f);
    CHECK(throng.movers[1].crouched);
    throng_hold(&throng, 1.5f);
    CHECK(!throng.movers[1].crouched && throng.least_gap > -OVERLAP_LIMIT);
}

Test(neighbors, on_a_fast_train_they_meet_as_in_a_room, .fini = close_throng)
{
    const TestBox train = {.center = {0, 0.5f, 0}, .size = {4, 1, 20}, .velocity = {0, 0, 30}};
    throng_open(&throng, &train, 1, 60);
    throng_add(&throng, vec3(0, 1, -2), VEC3_FORWARD, AMBLE_GAIT_RUN);
    throng_add(&throng, vec3(0, 1, 2), vec3(0, 0, -1), AMBLE_GAIT_RUN);
    throng_hold(&throng, 2);
    CHECK(throng.least_gap > -OVERLAP_LIMIT);
    CHECK_NEAR(least_gap(&throng), 0, 1e-3);
    // The train carries them from their second tick.
    CHECK_NEAR(test_box_local(&throng.world, 0, position_of(&throng, 0)).z, -0.3 - 0.5, 0.01);
}

Test(neighbors, one_who_stands_holds_back_a_rider, .fini = close_throng)
{
    const TestBox belt = {.center = {0, 0.05f, 0}, .size = {0.2f, 0.1f, 40}, .velocity = {0, 0, 3}};
    throng_open(&throng, &belt, 1, 60);
    throng_add(&throng, vec3(0, 0.1f, -2), VEC3_ZERO, AMBLE_GAIT_RUN);
    throng_add(&throng, vec3(0.45f, 0, 0), VEC3_ZERO, AMBLE_GAIT_RUN);
    throng_hold(&throng, 2);
    CHECK(throng.least_gap > -OVERLAP_LIMIT);
    CHECK_VEC3(position_of(&throng, 1), vec3(0.45f, 0, 0), 0.01);
}

Test(neighbors, a_piston_that_pushes_one_into_another_crushes_neither, .fini = close_throng)
{
    const TestBox piston = {.center = {0, 1, -2}, .size = {8, 2, 1}, .velocity = {0, 0, 2}};
    throng_open(&throng, &piston, 1, 60);
    throng_add(&throng, VEC3_ZERO, VEC3_ZERO, AMBLE_GAIT_RUN);
    throng_add(&throng, vec3(0.05f, 0, 1), VEC3_ZERO, AMBLE_GAIT_RUN);
    throng_hold(&throng, 3);
    CHECK(least_gap(&throng) > -0.01f && throng.longest_step < 3 * throng.dt);
}

Test(neighbors, random_play_among_steps_and_slopes_never_overlaps)
{
    TestBox boxes[MAX_TEST_BOXES];
    int count = room_boxes(boxes, vec3(0, 0, 3), vec3(7, 6, 9), VEC3_ZERO);
    count += stair_boxes(boxes + count, 4, 0.25f, 0.3f);
    boxes[count++] = (TestBox){.center = {2, 0, 0}, .size = {2, 1, 3}, .slope = 25, .yaw = 70};
    for (int seed = 1; seed <= 3; seed++) {
        Random random = {(uint64_t)seed};
        throng_open(&throng, boxes, count, seed % 3 ? 60 / (seed % 3) : 10);
        for (int row = 0; row < 3; row++)
            for (int column = -2; column <= 2; column++)
                throng_add(&throng, vec3((float)column, 2, 2 * (float)row), VEC3_ZERO, AMBLE_GAIT_RUN);
        for (int tick = 0; tick < 600; tick++) {
            throng.intents[random_below(&random, throng.count)] =
                (MoverIntent){.stick = vec3_from_yaw(random_range(&random, -PI, PI)),
                              .gait = (uint32_t)random_below(&random, 3),
                              .crouch = random_below(&random, 5) == 0,
                              .jump = random_below(&random, 3) == 0};
            throng_tick(&throng);
        }
        CHECK(throng.least_gap > -OVERLAP_LIMIT && throng.longest_step < 5 * throng.dt);
        close_throng();
    }
}
