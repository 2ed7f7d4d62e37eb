// Whole falls and get-ups, in ODE and with no physics.
#include "actions/ragdoll/ragdoll_fixture.h"

#include <ode/ode.h>
#include <string.h>

static void check_stands(const RagdollFixture *fixture)
{
    CHECK(fixture->actor.motion.mode == AMBLE_MODE_GROUND);
    CHECK_NEAR(fixture_head_height(fixture), 1.6, 0.12);
}

static void fall_and_get_up(RagdollFixture *fixture, float lying_time)
{
    actor_push(&fixture->actor, 0, 0);
    fixture_limp(fixture, true);
    fixture_hold(fixture, lying_time);
    fixture_limp(fixture, false);
    fixture_hold(fixture, 3);
}

Test(ragdoll, knees_and_elbows_bend_one_way)
{
    Random random = {4};
    TestBox stairs[MAX_TEST_BOXES];
    const int count = stair_boxes(stairs, 8, 0.18f, 0.28f);
    for (uint32_t trial = 0; trial < 4; trial++) {
        RagdollFixture fixture;
        fixture_open(&fixture, trial % 3, true);
        fixture_enter(&fixture, stairs, count,
                      (TestWorldOptions){.start = {0, random_range(&random, 2, 5), 3}});
        actor_push(&fixture.actor, random_range(&random, -0.7f, 0.7f), random_range(&random, -0.7f, 0.7f));
        fixture_hold(&fixture, 0.3f);
        fall_and_get_up(&fixture, 1.8f);
        CHECK_NEAR(fixture.backwards, 0, 2 * DEGREES);
        fixture_close(&fixture);
    }
}

static void check_toggles(uint32_t controller, bool has_physics, uint64_t seed)
{
    Random random = {seed};
    RagdollFixture fixture;
    fixture_open(&fixture, controller, has_physics);
    fixture.actor.context.dt = 1.0f / 240;
    for (int toggle = 0; toggle < 24; toggle++) {
        const float spans[] = {1.0f / 240, 2.0f / 240, 0.03f, 0.1f, 0.2f, 0.5f, 1};
        const Vec3 stick = vec3_limit(random_vec3(&random, 1.5f), 1);
        actor_push(&fixture.actor, stick.x, stick.z);
        fixture_limp(&fixture, toggle % 2);
        fixture_hold(&fixture, spans[random_below(&random, 7)]);
    }
    fall_and_get_up(&fixture, 0.1f);
    CHECK_NEAR(fixture.pop, 0, 0.015);
    CHECK_NEAR(fixture.depth, 0, 0.03);
    CHECK_NEAR(fixture.backwards, 0, 2 * DEGREES);
    check_stands(&fixture);
    fixture_close(&fixture);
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

static void check_clear(const TestBox *boxes, int count, Vec3 start, float heading, bool has_physics)
{
    RagdollFixture fixture;
    fixture_open(&fixture, AMBLE_CONTROLLER_DISTANCE, has_physics);
    fixture_enter(&fixture, boxes, count, (TestWorldOptions){.start = start});
    actor_push(&fixture.actor, sine(heading), cosine(heading));
    fixture_hold(&fixture, 0.8f);
    fixture.depth = 0;
    fall_and_get_up(&fixture, 1.5f);
    CHECK_NEAR(fixture.depth, 0, has_physics ? 0.02 : 0.026); // Clearance allows 2.5 cm.
    CHECK_CONTAINS(fixture.modes, "rug");
    check_stands(&fixture);
    fixture_close(&fixture);
}

Test(ragdoll, gets_up_clear_of_slopes)
{
    const TestBox ramp = ramp_box(28, 6);
    for (int i = 0; i < 6; i++)
        check_clear(&ramp, 1, vec3(0, 2.8f, 7), (float)i * 130 * DEGREES, i < 4);
}

Test(ragdoll, gets_up_clear_of_walls)
{
    const TestBox corner[] = {{.center = {0, 1.5f, 2.1f}, .size = {8, 3, 0.2f}},
                              {.center = {1.1f, 1.5f, 0}, .size = {0.2f, 3, 8}}};
    for (int i = 0; i < 6; i++)
        check_clear(corner, 2, VEC3_ZERO, (float)(i % 4) * 17 * DEGREES, i < 4);
}

Test(ragdoll, gets_up_only_to_a_crouch_under_a_low_ceiling)
{
    const TestBox ceiling = {.center = {0, 1.8f, 0}, .size = {12, 1, 12}};
    RagdollFixture fixture;
    fixture_open(&fixture, AMBLE_CONTROLLER_DISTANCE, true);
    fixture_enter(&fixture, &ceiling, 1, (TestWorldOptions){.start.z = -7});
    fixture.actor.input.buttons = AMBLE_BUTTON_CROUCH;
    actor_push(&fixture.actor, 0, 1);
    fixture_hold(&fixture, 3);
    fall_and_get_up(&fixture, 1.5f);
    CHECK_TEXT(fixture.modes, "grug");
    CHECK(fixture.actor.motion.crouched);
    CHECK_NEAR(fixture.depth, 0, 0.02);
    fixture_close(&fixture);
}

Test(ragdoll, leaving_in_the_air_falls_on_with_its_velocity)
{
    RagdollFixture fixture;
    fixture_open(&fixture, AMBLE_CONTROLLER_MATCHING, true);
    fixture_enter(&fixture, NULL, 0, (TestWorldOptions){.start.y = 8});
    fixture_hold(&fixture, 0.2f);
    fixture_limp(&fixture, true);
    fixture_hold(&fixture, 0.5f);
    fixture_limp(&fixture, false);
    fixture_hold(&fixture, 0.1f);
    CHECK_NEAR(fixture.actor.motion.velocity[1], -9.8 * 0.8, 0.5);
    CHECK_NEAR(fixture.actor.motion.position[1], 8 - 4.9 * 0.8 * 0.8, 0.25);
    fixture_hold(&fixture, 3);
    CHECK_TEXT(fixture.modes, "arag");
    check_stands(&fixture);
    fixture_close(&fixture);
}

/// The feet once stopped a tick before the capsule did. The heights end the fall at each part of a tick.
Test(ragdoll, the_landing_after_it_does_not_snap_the_knees)
{
    for (int trial = 0; trial < 4; trial++) {
        RagdollFixture fixture;
        fixture_open(&fixture, AMBLE_CONTROLLER_DISTANCE, true);
        fixture_enter(&fixture, NULL, 0, (TestWorldOptions){.start.y = 3.2f + 0.008f * (float)trial});
        fixture.actor.context.dt = 1.0f / 240;
        fixture_hold(&fixture, 0.1f);
        fixture_limp(&fixture, true);
        fixture_hold(&fixture, 0.3f);
        fixture_limp(&fixture, false);
        fixture_hold(&fixture, 0.6f);
        CHECK_TEXT(fixture.modes, "arag");
        CHECK_NEAR(fixture.pop, 0, 0.015);
        fixture_close(&fixture);
    }
}

Test(ragdoll, a_very_hard_landing_goes_limp_and_gets_up_by_itself)
{
    for (int trial = 0; trial < 3; trial++) {
        RagdollFixture fixture;
        fixture_open(&fixture, AMBLE_CONTROLLER_LAYERED, trial != 2);
        actor_set(&fixture.actor, "ragdoll.landing_speed", 10);
        fixture_enter(&fixture, NULL, 0,
                      (TestWorldOptions){.start.y = trial == 0 ? 4 : 7}); // 8.9 and 11.7 m/s.
        fixture_hold(&fixture, 7);
        CHECK_TEXT(fixture.modes, trial == 0 ? "ag" : "arug");
        check_stands(&fixture);
        fixture_close(&fixture);
    }
}

Test(ragdoll, with_no_physics_it_lies_down_and_gets_up_by_clips)
{
    RagdollFixture fixture;
    fixture_open(&fixture, AMBLE_CONTROLLER_MATCHING, false);
    actor_push(&fixture.actor, 0, 1);
    fixture_hold(&fixture, 1);
    fixture_limp(&fixture, true);
    fixture_hold(&fixture, 1.5f);
    cr_assert_eq(amble_ragdoll_phase(fixture.actor.character), AMBLE_RAGDOLL_OFF);
    CHECK(fixture_head_height(&fixture) < 0.3f);
    CHECK_VEC3(vec3_load(fixture.actor.motion.velocity), VEC3_ZERO, 1e-3);
    fall_and_get_up(&fixture, 0);
    CHECK_TEXT(fixture.modes, "grug");
    check_stands(&fixture);
    fixture_close(&fixture);
}

Test(ragdoll, rides_a_platform_that_moves_and_turns)
{
    const TestBox platform = {
        .center = {0, 1, 0}, .size = {8, 0.4f, 8}, .velocity = {1.5f, 0.5f, 0}, .spin = 20};
    RagdollFixture fixture;
    fixture_open(&fixture, AMBLE_CONTROLLER_DISTANCE, true);
    fixture_enter(&fixture, &platform, 1, (TestWorldOptions){.start = {0, 1.25f, 1}});
    fixture_hold(&fixture, 1);
    fixture_limp(&fixture, true);
    Vec3 positions[2];
    for (int i = 0; i < 2; i++) {
        fixture_hold(&fixture, i == 0 ? 3 : 1);
        const float time = (float)fixture.world.time;
        const Vec3 offset = vec3_add_scaled(actor_bone(&fixture.actor, BONE_HIPS), platform.velocity, -time);
        positions[i] = vec3_turn(offset, -platform.spin * DEGREES * time);
    }
    CHECK_VEC3(positions[1], positions[0], 0.04);
    CHECK_VEC3(vec3_load(fixture.actor.motion.velocity), VEC3_ZERO, 0.1);
    fall_and_get_up(&fixture, 0);
    CHECK_NEAR(fixture.depth, 0, 0.02);
    check_stands(&fixture);
    fixture_close(&fixture);
}

Test(ragdoll, stays_in_a_fast_lift_or_carriage)
{
    const Vec3 velocities[] = {{0, 0.8f, 0}, {0, 8, 0}, {0, -3, 0}, {0, 0, 30}, {-20, 2, -20}};
    for (int i = 0; i < 5; i++) {
        TestBox room[6];
        room_boxes(room, vec3(0, 30, 0), vec3(2.4f, 2.5f, 2.4f), velocities[i]);
        RagdollFixture fixture;
        fixture_open(&fixture, (uint32_t)i % 3, true);
        fixture_enter(&fixture, room, 6, (TestWorldOptions){.as_mesh = i % 2, .start = {0, 30, 0}});
        actor_push(&fixture.actor, 0, -1);
        fixture_hold(&fixture, 0.3f);
        float base[3];
        amble_character_base_velocity(fixture.actor.character, base);
        CHECK_VEC3(vec3_load(base), velocities[i], 0.01);
        fall_and_get_up(&fixture, 2.5f);
        CHECK_TEXT(fixture.modes, "grug");
        CHECK_NEAR(fixture.depth, 0, 0.04);
        const Vec3 at =
            vec3_sub(vec3_of_position(fixture.actor.motion.position), test_box_center(&fixture.world, 0));
        CHECK(fabsf(at.x) < 1 && fabsf(at.y - 0.1f) < 0.01f && fabsf(at.z) < 1);
        fixture_close(&fixture);
    }
}

static int count_crushes(RagdollFixture *fixture, float seconds)
{
    int crushes = 0;
    for (int left = (int)(seconds / fixture->actor.context.dt); left > 0; left--) {
        fixture_tick(fixture);
        amble_event event = {.size = sizeof event};
        for (uint32_t i = 0;
             amble_character_event(fixture->actor.archetype, fixture->actor.character, i, &event); i++)
            crushes += event.kind == AMBLE_EVENT_CRUSH;
    }
    return crushes;
}

Test(ragdoll, a_thin_fast_wall_sweeps_it_along)
{
    for (int speed = 5; speed <= 25; speed += 10) {
        const TestBox wall = {
            .center = {0, 3, -1.5f * (float)speed}, .size = {20, 6, 0.02f}, .velocity = {0, 0, (float)speed}};
        RagdollFixture fixture;
        fixture_open(&fixture, AMBLE_CONTROLLER_LAYERED, true);
        fixture_enter(&fixture, &wall, 1, (TestWorldOptions){0});
        fixture.actor.context.dt = 1.0f / 30;
        fixture_limp(&fixture, true);
        CHECK(count_crushes(&fixture, 2.5f) == 0);
        CHECK(actor_bone(&fixture.actor, BONE_HIPS).z > test_box_center(&fixture.world, 0).z);
        fixture_close(&fixture);
    }
}

Test(ragdoll, under_a_press_it_is_crushed_once_and_gets_up_where_it_lies)
{
    const TestBox press = {
        .center = {0, 4.2f, 0}, .size = {12, 2, 12}, .velocity = {0, -1, 0}, .shuttle = 3.1f};
    for (int rises_early = 0; rises_early < 2; rises_early++) {
        RagdollFixture fixture;
        fixture_open(&fixture, AMBLE_CONTROLLER_DISTANCE, true);
        fixture_enter(&fixture, &press, 1, (TestWorldOptions){0});
        fixture_limp(&fixture, true);
        CHECK(count_crushes(&fixture, 2.6f) == 0);
        const Vec3 hips = vec3_flat(actor_bone(&fixture.actor, BONE_HIPS));
        fixture_limp(&fixture, !rises_early);
        CHECK(count_crushes(&fixture, 3) == 1);
        CHECK_VEC3(vec3_of_position(fixture.actor.motion.position), hips, 0.8);
        fixture_close(&fixture);
    }
}

Test(ragdoll, going_limp_adds_no_height_to_a_jump)
{
    Random random = {8};
    for (uint32_t trial = 0; trial < 24; trial++) {
        RagdollFixture fixture;
        fixture_open(&fixture, trial % 3, true);
        actor_push(&fixture.actor, 0, (float)(trial % 2));
        fixture_hold(&fixture, 0.6f);
        fixture.actor.input.buttons = AMBLE_BUTTON_JUMP;
        fixture_tick(&fixture);
        const int period = 2 + random_below(&random, 12);
        for (int tick = random_below(&random, period); tick < 60; tick++) {
            fixture_limp(&fixture, tick / period % 2);
            fixture_tick(&fixture);
            CHECK_NEAR(maximum((float)fixture.actor.motion.position[1] - 0.9f, 0), 0, 0.1);
        }
        fixture_close(&fixture);
    }
}

Test(ragdoll, does_not_fall_through_thin_triangles_at_top_speed)
{
    const TestBox roof = {.center = {0, 3, 0}, .size = {40, 0.01f, 40}};
    RagdollFixture fixture;
    fixture_open(&fixture, AMBLE_CONTROLLER_DISTANCE, true);
    fixture_enter(&fixture, &roof, 1, (TestWorldOptions){.start.y = 90, .as_mesh = true});
    fixture.actor.context.dt = 0.05f;
    fixture_hold(&fixture, 3.5f);
    fixture_limp(&fixture, true);
    fixture_hold(&fixture, 3);
    for (int i = 0; i < WATCHED_BONES; i++)
        CHECK(fixture.positions[3][i].y > 3 && fixture.positions[3][i].y < 3.8f);
    fixture_close(&fixture);
}

Test(ragdoll, a_teleport_takes_the_bodies_along)
{
    RagdollFixture fixture;
    fixture_open(&fixture, AMBLE_CONTROLLER_DISTANCE, true);
    fixture_limp(&fixture, true);
    fixture_hold(&fixture, 3);
    const Vec3 from = vec3_of_position(fixture.actor.motion.position);
    const Vec3 head = vec3_sub(actor_bone(&fixture.actor, BONE_HEAD), from);
    amble_character_teleport(fixture.actor.character,
                             &(amble_placement){{20, 0, 5}, fixture.actor.motion.yaw + 2});
    cr_assert_eq(amble_ragdoll_phase(fixture.actor.character), AMBLE_RAGDOLL_START);
    fixture_hold(&fixture, 0.1f);
    CHECK_VEC3(actor_bone(&fixture.actor, BONE_HEAD), vec3_add(vec3(20, 0, 5), vec3_turn(head, 2)), 0.02);
    fixture_close(&fixture);
}

Test(ragdoll, a_character_that_is_rewound_falls_again_from_where_it_was)
{
    RagdollFixture fixture;
    Arena arena = {0};
    fixture_open(&fixture, AMBLE_CONTROLLER_DISTANCE, true);
    fixture_limp(&fixture, true);
    fixture_hold(&fixture, 0.3f);
    const size_t size = amble_character_size(fixture.actor.archetype);
    const char *saved = ARENA_COPY(&arena, char, (const char *)fixture.actor.character, size);
    fixture_hold(&fixture, 0.1f);
    const Vec3 head = actor_bone(&fixture.actor, BONE_HEAD);
    fixture_hold(&fixture, 1);
    memcpy(fixture.actor.character, saved, size);
    fixture_hold(&fixture, 0.1f);
    CHECK_VEC3(actor_bone(&fixture.actor, BONE_HEAD), head, 0.01);
    arena_free(&arena);
    fixture_close(&fixture);
}

Test(ragdoll, runs_do_not_depend_on_the_global_seed_and_leave_it_alone)
{
    RagdollFixture fixtures[2];
    for (int i = 0; i < 2; i++) {
        const unsigned long seed = i ? 1 : 77777;
        fixture_open(&fixtures[i], AMBLE_CONTROLLER_DISTANCE, true);
        dRandSetSeed(seed);
        fixture_limp(&fixtures[i], true);
        fixture_hold(&fixtures[i], 1.5f);
        cr_assert_eq(dRandGetSeed(), seed);
    }
    const size_t size = amble_character_size(fixtures[0].actor.archetype);
    CHECK(memcmp(fixtures[0].actor.character, fixtures[1].actor.character, size) == 0);
    fixture_close(&fixtures[0]);
    fixture_close(&fixtures[1]);
}

Test(ragdoll, a_body_on_a_slope_lies_as_before_when_its_bones_are_made_again)
{
    const TestBox ramp = ramp_box(25, 6);
    RagdollFixture fixture;
    fixture_open(&fixture, AMBLE_CONTROLLER_DISTANCE, false);
    fixture_enter(&fixture, &ramp, 1, (TestWorldOptions){.start = {0, 2.6f, 7}});
    fixture_hold(&fixture, 1);
    fixture_limp(&fixture, true);
    fixture_hold(&fixture, 4);
    const Vec3 head = actor_bone(&fixture.actor, BONE_HEAD);
    amble_character_set_detail(fixture.actor.character, AMBLE_DETAIL_NONE);
    fixture_hold(&fixture, 0.05f);
    amble_character_set_detail(fixture.actor.character, AMBLE_DETAIL_FULL);
    fixture_tick(&fixture);
    CHECK_VEC3(actor_bone(&fixture.actor, BONE_HEAD), head, 0.02);
    fixture_close(&fixture);
}
