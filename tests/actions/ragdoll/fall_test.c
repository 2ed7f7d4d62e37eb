// Whole falls and get-ups, in ODE and with no physics.
#include "actions/ragdoll/dummy.h"

#include <ode/ode.h>
#include <string.h>

static void check_stands(const Dummy *dummy)
{
    CHECK(dummy->actor.motion.mode == AMBLE_MODE_GROUND);
    CHECK_NEAR(dummy_head_height(dummy), 1.6, 0.12);
}

static void fall_and_get_up(Dummy *dummy, float lying_time)
{
    actor_push(&dummy->actor, 0, 0);
    dummy_limp(dummy, true);
    dummy_hold(dummy, lying_time);
    dummy_limp(dummy, false);
    dummy_hold(dummy, 3);
}

Test(ragdoll, knees_and_elbows_bend_one_way)
{
    Random random = {4};
    StageBox stairs[STAGE_CAPACITY];
    const int count = stair_boxes(stairs, 8, 0.18f, 0.28f);
    for (uint32_t trial = 0; trial < 4; trial++) {
        Dummy dummy;
        dummy_open(&dummy, trial % 3, true);
        dummy_enter(&dummy, stairs, count, (StageOptions){.start = {0, random_range(&random, 2, 5), 3}});
        actor_push(&dummy.actor, random_range(&random, -0.7f, 0.7f), random_range(&random, -0.7f, 0.7f));
        dummy_hold(&dummy, 0.3f);
        fall_and_get_up(&dummy, 1.8f);
        CHECK_NEAR(dummy.backwards, 0, 2 * DEGREES);
        dummy_close(&dummy);
    }
}

static void check_toggles(uint32_t controller, bool has_physics, uint64_t seed)
{
    Random random = {seed};
    Dummy dummy;
    dummy_open(&dummy, controller, has_physics);
    dummy.actor.context.dt = 1.0f / 240;
    for (int toggle = 0; toggle < 24; toggle++) {
        const float spans[] = {1.0f / 240, 2.0f / 240, 0.03f, 0.1f, 0.2f, 0.5f, 1};
        const Vec3 stick = vec3_limit(random_vec3(&random, 1.5f), 1);
        actor_push(&dummy.actor, stick.x, stick.z);
        dummy_limp(&dummy, toggle % 2);
        dummy_hold(&dummy, spans[random_below(&random, 7)]);
    }
    fall_and_get_up(&dummy, 0.1f);
    CHECK_NEAR(dummy.pop, 0, 0.015);
    CHECK_NEAR(dummy.depth, 0, 0.03);
    CHECK_NEAR(dummy.backwards, 0, 2 * DEGREES);
    check_stands(&dummy);
    dummy_close(&dummy);
}

Test(ragdoll, no_sequence_of_toggles_pops)
{
    for (uint32_t controller = 0; controller < 3; controller++)
        check_toggles(controller, true, controller);
}

Test(ragdoll, no_sequence_of_toggles_pops_without_physics)
{
    for (uint32_t controller = 0; controller < 3; controller++)
        check_toggles(controller, false, 10 + controller);
}

static void check_clear(const StageBox *boxes, int count, Vec3 start, float heading, bool has_physics)
{
    Dummy dummy;
    dummy_open(&dummy, AMBLE_CONTROLLER_DISTANCE, has_physics);
    dummy_enter(&dummy, boxes, count, (StageOptions){.start = start});
    actor_push(&dummy.actor, sine(heading), cosine(heading));
    dummy_hold(&dummy, 0.8f);
    dummy.depth = 0;
    fall_and_get_up(&dummy, 1.5f);
    CHECK_NEAR(dummy.depth, 0, 0.02);
    CHECK_CONTAINS(dummy.modes, "rug");
    check_stands(&dummy);
    dummy_close(&dummy);
}

Test(ragdoll, gets_up_clear_of_slopes)
{
    const StageBox ramp = ramp_box(28, 6);
    for (int i = 0; i < 6; i++)
        check_clear(&ramp, 1, vec3(0, 2.8f, 7), (float)i * 130 * DEGREES, i < 4);
}

Test(ragdoll, gets_up_clear_of_walls)
{
    const StageBox corner[] = {{.center = {0, 1.5f, 2.1f}, .size = {8, 3, 0.2f}},
                               {.center = {1.1f, 1.5f, 0}, .size = {0.2f, 3, 8}}};
    for (int i = 0; i < 6; i++)
        check_clear(corner, 2, VEC3_ZERO, (float)(i % 4) * 17 * DEGREES, i < 4);
}

Test(ragdoll, gets_up_only_to_a_crouch_under_a_low_ceiling)
{
    const StageBox ceiling = {.center = {0, 1.8f, 0}, .size = {12, 1, 12}};
    Dummy dummy;
    dummy_open(&dummy, AMBLE_CONTROLLER_DISTANCE, true);
    dummy_enter(&dummy, &ceiling, 1, (StageOptions){.start.z = -7});
    dummy.actor.input.buttons = AMBLE_BUTTON_CROUCH;
    actor_push(&dummy.actor, 0, 1);
    dummy_hold(&dummy, 3);
    fall_and_get_up(&dummy, 1.5f);
    CHECK_TEXT(dummy.modes, "grug");
    CHECK(dummy.actor.motion.crouched);
    CHECK_NEAR(dummy.depth, 0, 0.02);
    dummy_close(&dummy);
}

Test(ragdoll, leaving_in_the_air_falls_on_with_its_velocity)
{
    Dummy dummy;
    dummy_open(&dummy, AMBLE_CONTROLLER_MATCHING, true);
    dummy_enter(&dummy, NULL, 0, (StageOptions){.start.y = 8});
    dummy_hold(&dummy, 0.2f);
    dummy_limp(&dummy, true);
    dummy_hold(&dummy, 0.5f);
    dummy_limp(&dummy, false);
    dummy_hold(&dummy, 0.1f);
    CHECK_NEAR(dummy.actor.motion.velocity[1], -9.8 * 0.8, 0.5);
    CHECK_NEAR(dummy.actor.motion.position[1], 8 - 4.9 * 0.8 * 0.8, 0.25);
    dummy_hold(&dummy, 3);
    CHECK_TEXT(dummy.modes, "arag");
    check_stands(&dummy);
    dummy_close(&dummy);
}

/// The feet once stopped a tick before the capsule did. The heights end the fall at each part of a tick.
Test(ragdoll, the_landing_after_it_does_not_snap_the_knees)
{
    for (int trial = 0; trial < 4; trial++) {
        Dummy dummy;
        dummy_open(&dummy, AMBLE_CONTROLLER_DISTANCE, true);
        dummy_enter(&dummy, NULL, 0, (StageOptions){.start.y = 3.2f + 0.008f * (float)trial});
        dummy.actor.context.dt = 1.0f / 240;
        dummy_hold(&dummy, 0.1f);
        dummy_limp(&dummy, true);
        dummy_hold(&dummy, 0.3f);
        dummy_limp(&dummy, false);
        dummy_hold(&dummy, 0.6f);
        CHECK_TEXT(dummy.modes, "arag");
        CHECK_NEAR(dummy.pop, 0, 0.015);
        dummy_close(&dummy);
    }
}

Test(ragdoll, a_very_hard_landing_goes_limp_and_gets_up_by_itself)
{
    for (int trial = 0; trial < 3; trial++) {
        Dummy dummy;
        dummy_open(&dummy, AMBLE_CONTROLLER_LAYERED, trial != 2);
        actor_set(&dummy.actor, "ragdoll.landing_speed", 10);
        dummy_enter(&dummy, NULL, 0, (StageOptions){.start.y = trial == 0 ? 4 : 7}); // 8.9 and 11.7 m/s.
        dummy_hold(&dummy, 7);
        CHECK_TEXT(dummy.modes, trial == 0 ? "ag" : "arug");
        check_stands(&dummy);
        dummy_close(&dummy);
    }
}

Test(ragdoll, with_no_physics_it_lies_down_and_gets_up_by_clips)
{
    Dummy dummy;
    dummy_open(&dummy, AMBLE_CONTROLLER_MATCHING, false);
    actor_push(&dummy.actor, 0, 1);
    dummy_hold(&dummy, 1);
    dummy_limp(&dummy, true);
    dummy_hold(&dummy, 1.5f);
    cr_assert_eq(amble_ragdoll_phase(dummy.actor.character), AMBLE_RAGDOLL_OFF);
    CHECK(dummy_head_height(&dummy) < 0.3f);
    CHECK_VEC3(vec3_load(dummy.actor.motion.velocity), VEC3_ZERO, 1e-3);
    fall_and_get_up(&dummy, 0);
    CHECK_TEXT(dummy.modes, "grug");
    check_stands(&dummy);
    dummy_close(&dummy);
}

Test(ragdoll, rides_a_platform_that_moves_and_turns)
{
    const StageBox platform = {
        .center = {0, 1, 0}, .size = {8, 0.4f, 8}, .velocity = {1.5f, 0.5f, 0}, .spin = 20};
    Dummy dummy;
    dummy_open(&dummy, AMBLE_CONTROLLER_DISTANCE, true);
    dummy_enter(&dummy, &platform, 1, (StageOptions){.start = {0, 1.25f, 1}});
    dummy_hold(&dummy, 1);
    dummy_limp(&dummy, true);
    Vec3 places[2];
    for (int i = 0; i < 2; i++) {
        dummy_hold(&dummy, i == 0 ? 3 : 1);
        const float time = (float)dummy.stage.time;
        const Vec3 offset = vec3_add_scaled(actor_bone(&dummy.actor, BONE_HIPS), platform.velocity, -time);
        places[i] = vec3_turn(offset, -platform.spin * DEGREES * time);
    }
    CHECK_VEC3(places[1], places[0], 0.04);
    CHECK_VEC3(vec3_load(dummy.actor.motion.velocity), VEC3_ZERO, 0.1);
    fall_and_get_up(&dummy, 0);
    CHECK_NEAR(dummy.depth, 0, 0.02);
    check_stands(&dummy);
    dummy_close(&dummy);
}

Test(ragdoll, does_not_fall_through_thin_triangles_at_top_speed)
{
    const StageBox roof = {.center = {0, 3, 0}, .size = {40, 0.01f, 40}};
    Dummy dummy;
    dummy_open(&dummy, AMBLE_CONTROLLER_DISTANCE, true);
    dummy_enter(&dummy, &roof, 1, (StageOptions){.start.y = 90, .as_mesh = true});
    dummy.actor.context.dt = 0.05f;
    dummy_hold(&dummy, 3.5f);
    dummy_limp(&dummy, true);
    dummy_hold(&dummy, 3);
    for (int i = 0; i < WATCHED_BONES; i++)
        CHECK(dummy.places[3][i].y > 3 && dummy.places[3][i].y < 3.8f);
    dummy_close(&dummy);
}

Test(ragdoll, a_teleport_takes_the_bodies_along)
{
    Dummy dummy;
    dummy_open(&dummy, AMBLE_CONTROLLER_DISTANCE, true);
    dummy_limp(&dummy, true);
    dummy_hold(&dummy, 3);
    const Vec3 from = place_of(dummy.actor.motion.position);
    const Vec3 head = vec3_sub(actor_bone(&dummy.actor, BONE_HEAD), from);
    amble_character_teleport(dummy.actor.character,
                             &(amble_placement){{20, 0, 5}, dummy.actor.motion.yaw + 2});
    cr_assert_eq(amble_ragdoll_phase(dummy.actor.character), AMBLE_RAGDOLL_START);
    dummy_hold(&dummy, 0.1f);
    CHECK_VEC3(actor_bone(&dummy.actor, BONE_HEAD), vec3_add(vec3(20, 0, 5), vec3_turn(head, 2)), 0.02);
    dummy_close(&dummy);
}

Test(ragdoll, a_character_that_is_rewound_falls_again_from_where_it_was)
{
    Dummy dummy;
    Arena arena = {0};
    dummy_open(&dummy, AMBLE_CONTROLLER_DISTANCE, true);
    dummy_limp(&dummy, true);
    dummy_hold(&dummy, 0.3f);
    const size_t size = amble_character_size(dummy.actor.archetype);
    const char *saved = ARENA_COPY(&arena, char, (const char *)dummy.actor.character, size);
    dummy_hold(&dummy, 0.1f);
    const Vec3 head = actor_bone(&dummy.actor, BONE_HEAD);
    dummy_hold(&dummy, 1);
    memcpy(dummy.actor.character, saved, size);
    dummy_hold(&dummy, 0.1f);
    CHECK_VEC3(actor_bone(&dummy.actor, BONE_HEAD), head, 0.01);
    arena_free(&arena);
    dummy_close(&dummy);
}

Test(ragdoll, runs_do_not_depend_on_the_global_seed_and_leave_it_alone)
{
    Dummy dummies[2];
    for (int i = 0; i < 2; i++) {
        const unsigned long seed = i ? 1 : 77777;
        dummy_open(&dummies[i], AMBLE_CONTROLLER_DISTANCE, true);
        dRandSetSeed(seed);
        dummy_limp(&dummies[i], true);
        dummy_hold(&dummies[i], 1.5f);
        cr_assert_eq(dRandGetSeed(), seed);
    }
    const size_t size = amble_character_size(dummies[0].actor.archetype);
    CHECK(memcmp(dummies[0].actor.character, dummies[1].actor.character, size) == 0);
    dummy_close(&dummies[0]);
    dummy_close(&dummies[1]);
}
