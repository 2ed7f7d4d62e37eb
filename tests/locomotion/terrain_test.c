// Tests of how a body with weight meets the world: stairs, brinks, shoves and falls.
#include "character/actor.h"

static Actor actor;
static TestWorld world;

static void close_actor(void)
{
    actor_close(&actor);
}

TestSuite(terrain, .fini = close_actor);

static void open_among(uint32_t controller, const TestBox *boxes, int count, Vec3 start)
{
    actor_close(&actor);
    test_world_open(&world, boxes, count, (TestWorldOptions){.start = start});
    actor_open(&actor, NULL, controller);
    actor_enter(&actor, &world);
}

static Vec3 toes(Side side)
{
    return actor_bone(&actor, bone_on(side, BONE_TOES));
}

/// Walks over a flight of stairs, and checks that each step well within it takes as many treads as the last.
static void check_even_steps(uint32_t controller, float speed, float rise, float run)
{
    const int stairs = 14;
    TestBox boxes[MAX_TEST_BOXES];
    open_among(controller, boxes, stair_boxes(boxes, stairs, rise, run), VEC3_ZERO);
    actor_set(&actor, "speed.walk", speed);
    actor.input.gait = AMBLE_GAIT_WALK;
    actor_push(&actor, 0, 1);
    Vec3 last[SIDE_COUNT] = {0};
    Side standing = SIDE_COUNT;
    int tread = 0;
    int taken = 0;
    int checked = 0;
    while (actor.motion.position[2] < 4 + 2 * (float)stairs * run) {
        actor_tick(&actor);
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
            const bool lands = side != standing && vec3_distance(toes(side), last[side]) < 1e-3f &&
                               actor_feet(&actor)->feet[side].time_up == 0 &&
                               (standing == SIDE_COUNT || toes(side).z > toes(standing).z);
            last[side] = toes(side);
            if (!lands)
                continue;
            const int now = (int)lroundf(toes(side).y / rise);
            const int before = tread - taken;
            if (abs(2 * now - stairs) < stairs - 2 && abs(2 * before - stairs) < stairs - 2) {
                CHECK_NEAR(now - tread, taken, 0);
                checked++;
            }
            taken = now - tread;
            tread = now;
            standing = side;
        }
    }
    CHECK(checked >= 6);
}

Test(terrain, each_step_on_stairs_takes_the_same_number_of_treads)
{
    Random random = {19};
    for (uint32_t i = 0; i < 3 * CONTROLLER_COUNT; i++) {
        const float speed = random_range(&random, 0.7f, 1.4f);
        const float rise = random_range(&random, 0.15f, 0.19f);
        check_even_steps(i % CONTROLLER_COUNT, speed, rise, random_range(&random, 0.26f, 0.32f));
    }
}

Test(terrain, a_body_whose_capsule_hangs_over_a_brink_stands_on_the_ground)
{
    const TestBox ledge = {.center = {0, 1, -2}, .size = {4, 2, 4}};
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        open_among(controller, &ledge, 1, vec3(0, 2, -1));
        actor_push(&actor, 0, 0.2f);
        while (actor.motion.position[2] < 0.1)
            actor_tick(&actor);
        actor_push(&actor, 0, 0);
        actor_hold(&actor, 2);
        CHECK(actor.motion.mode == AMBLE_MODE_GROUND && actor.motion.position[2] > 0.1);
        CHECK(actor_bone(&actor, BONE_HIPS).z < 0);
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
            const Vec3 ankle = actor_bone(&actor, bone_on(side, BONE_FOOT));
            CHECK(ankle.z < 0);
            CHECK_NEAR(ankle.y, 2 + actor.archetype->rig.metrics.legs[side].sole_heights[SOLE_HEEL], 0.02);
        }
    }
}

Test(terrain, a_body_that_a_wall_pushes_steps_and_does_not_skate)
{
    const TestBox wall = {.center = {-1, 1, 0}, .size = {0.4f, 2, 4}, .velocity = {0.6f, 0, 0}};
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        open_among(controller, &wall, 1, VEC3_ZERO);
        actor_hold(&actor, 1.5f);
        int steps = 0;
        int borne = 0;
        const int ticks = 180;
        for (int tick = 0; tick < ticks; tick++) {
            const Vec3 was[] = {toes(SIDE_LEFT), toes(SIDE_RIGHT)};
            actor_tick(&actor);
            steps += actor_footsteps(&actor);
            borne += minimum(vec3_distance(toes(SIDE_LEFT), was[0]),
                             vec3_distance(toes(SIDE_RIGHT), was[1])) < 0.002f;
        }
        CHECK(actor.motion.position[0] > 2 && steps >= 6);
        CHECK_NEAR(borne, ticks, ticks / 3.0);
    }
}

typedef struct Landing {
    float legs;  ///< The longer leg's reach in the last tick of the fall, over its length.
    float depth; ///< How far below their standing height the hips then go.
    float arms;  ///< How far a hand travels about the hips in the fall.
} Landing;

static Landing fall(uint32_t controller, float height, float setting)
{
    open_among(controller, NULL, 0, vec3(0, height, 0));
    actor_set(&actor, "weight.landing", setting);
    Landing landing = {0};
    actor_tick(&actor);
    Vec3 hand = vec3_sub(actor_bone(&actor, BONE_HAND), actor_bone(&actor, BONE_HIPS));
    while (actor.motion.mode != AMBLE_MODE_GROUND) {
        landing.legs = 0;
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
            landing.legs =
                maximum(landing.legs, vec3_distance(actor_bone(&actor, bone_on(side, BONE_UPPER_LEG)),
                                                    actor_bone(&actor, bone_on(side, BONE_FOOT))) /
                                          actor.archetype->rig.metrics.legs[side].length);
        const Vec3 now = vec3_sub(actor_bone(&actor, BONE_HAND), actor_bone(&actor, BONE_HIPS));
        landing.arms += vec3_distance(now, hand);
        hand = now;
        actor_tick(&actor);
    }
    for (int tick = 0; tick < 60; tick++) {
        actor_tick(&actor);
        landing.depth = maximum(landing.depth,
                                actor.archetype->rig.metrics.hips_height - actor_bone(&actor, BONE_HIPS).y);
    }
    return landing;
}

Test(terrain, a_fall_ends_on_long_legs_and_is_taken_up_by_its_height)
{
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        const Landing low = fall(controller, 0.5f, 1);
        const Landing high = fall(controller, 2, 1);
        CHECK(low.legs > 0.85f && high.legs > 0.9f && high.arms > 0.2f);
        CHECK(low.depth > 0.08f && high.depth > low.depth + 0.08f);
        CHECK(fall(controller, 0.5f, 2).depth > low.depth + 0.08f);
    }
}

Test(terrain, a_steady_tick_casts_at_most_three_rays)
{
    for (uint32_t i = 0; i < 4 * CONTROLLER_COUNT; i++) {
        open_among(i % CONTROLLER_COUNT, NULL, 0, VEC3_ZERO);
        const uint32_t gaits[] = {AMBLE_GAIT_WALK, AMBLE_GAIT_RUN, AMBLE_GAIT_SPRINT};
        if (i < 3 * CONTROLLER_COUNT) {
            actor.input.gait = gaits[i / CONTROLLER_COUNT];
            actor_push(&actor, 0, 1);
        }
        actor_hold(&actor, 2);
        const int rays = actor_hold_counting_rays(&actor, 5);
        CHECK_NEAR(rays / 300.0, 0, 3);
    }
}
