// Slides, through the public API. Speeds and distances are checked against motion at a constant acceleration.
#include "actions/action_helpers.h"
#include "base/memory.h"

#include <amble/network.h>
#include <amble/recording.h>

#include <string.h>

static const float FRICTION = 2;
static const float END_SPEED = 1.2f;

static Actor actor;
static TestWorld world;

static void close_actor(void)
{
    actor_close(&actor);
}

TestSuite(slide, .fini = close_actor);

static float speed(void)
{
    return hypotf(actor.motion.velocity[0], actor.motion.velocity[2]);
}

static bool is_sliding(void)
{
    return actor.motion.mode == AMBLE_MODE_SLIDE;
}

/// Runs along +Z from 5 m before the origin, and slides as it passes it.
static void run_and_slide(const TestBox *boxes, int count, float height)
{
    begin(&actor, &world, boxes, count, (TestWorldOptions){.start = {0, height, -5}});
    actor_push(&actor, 0, 1);
    do
        actor_tick(&actor);
    while (actor.motion.position[2] < 0);
    press(&actor, AMBLE_BUTTON_SLIDE);
    CHECK(is_sliding());
}

/// No joint goes into anything over that time, or jumps.
static void hold_cleanly(float seconds)
{
    // A quick limb looks like a pop at 60 Hz, and a true one does not shrink with the tick.
    const float most_pop = actor.context.dt > 0.01f ? 0.04f : 0.015f;
    Vec3 paths[WATCHED_BONES][4] = {0};
    for (int tick = 0; (float)tick * actor.context.dt < seconds; tick++) {
        actor_tick(&actor);
        CHECK_NEAR(maximum(actor_depth(&actor), 0), 0, 0.02);
        for (int i = 0; i < WATCHED_BONES; i++) {
            Vec3 *path = paths[i];
            memmove(path, path + 1, 3 * sizeof *path);
            path[3] = actor_bone(&actor, watched_bone(i));
            const float pop = tick < 3 ? 0 : path_pop(path[0], path[1], path[2], path[3]);
            cr_assert(pop < most_pop, "%s pops by %g m in tick %d", bone_name(watched_bone(i)), pop, tick);
        }
    }
}

Test(slide, friction_takes_its_speed_alike_at_any_tick_rate_and_on_every_controller)
{
    const float rates[] = {20, 60, 240};
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        if (controller > 0)
            actor_close(&actor);
        actor_open(&actor, NULL, controller);
        for (int i = 0; i < COUNT_OF(rates); i++) {
            actor.context.dt = 1 / rates[i];
            run_and_slide(NULL, 0, 0);
            const float first = speed();
            const double start = actor.motion.position[2];
            CHECK_NEAR(first, 3 - FRICTION / rates[i], 0.01);
            for (int tick = 0; (float)tick < 0.7f * rates[i] - 0.5f; tick++)
                actor_tick(&actor);
            CHECK_NEAR(speed(), first - FRICTION * 0.7f, 0.001);
            CHECK_NEAR(actor.motion.position[2] - start, (first - FRICTION * 0.35f) * 0.7f, 0.001);
        }
    }
}

Test(slide, needs_a_run_and_the_ground_and_a_fresh_press)
{
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    begin(&actor, &world, NULL, 0, (TestWorldOptions){0});
    actor_push(&actor, 0, 0.5f);
    actor_hold(&actor, 1);
    actor.input.buttons = AMBLE_BUTTON_SLIDE;
    actor_tick(&actor);
    actor_push(&actor, 0, 1);
    for (int tick = 0; tick < 60; tick++, actor_tick(&actor))
        CHECK(!is_sliding());
    press(&actor, AMBLE_BUTTON_JUMP);
    actor.input.buttons = 0;
    actor_tick(&actor);
    press(&actor, AMBLE_BUTTON_SLIDE);
    CHECK(actor.motion.mode == AMBLE_MODE_AIR);
}

Test(slide, a_slope_adds_its_share_of_gravity_up_to_the_top_speed)
{
    actor_open(&actor, NULL, AMBLE_CONTROLLER_DISTANCE);
    for (int degrees = -25; degrees <= 10; degrees += 35) {
        const float angle = (float)degrees * DEGREES;
        const TestBox hill = {{0, 30, 0}, {6, 0.2f, 120}, .slope = (float)degrees};
        run_and_slide(&hill, 1, 30.2f - 5 * tanf(angle));
        const float first = speed();
        hold_cleanly(0.295f);
        CHECK_NEAR(speed(), first - 0.3f * cosf(angle) * (9.8f * sinf(angle) + FRICTION * cosf(angle)),
                   0.001);
        hold_cleanly(4);
        CHECK(is_sliding() == (degrees < 0));
        CHECK(degrees > 0 || fabsf(speed() - 10) < 0.001f);
    }
}

Test(slide, the_stick_turns_it_a_little_and_adds_no_speed)
{
    actor_open(&actor, NULL, AMBLE_CONTROLLER_MATCHING);
    run_and_slide(NULL, 0, 0);
    const float first = speed();
    actor_push(&actor, 1, 0);
    hold_cleanly(0.495f);
    // A heading h that turns at r cos h has gone atan(sinh(r t)).
    CHECK_NEAR(atan2f(actor.motion.velocity[0], actor.motion.velocity[2]), atanf(sinhf(PI / 8)), 0.002);
    CHECK_NEAR(speed(), first - FRICTION / 2, 0.001);
    CHECK_NEAR(actor.motion.yaw, 0.33, 0.05);
}

Test(slide, goes_under_a_bar_and_comes_up_running_or_standing)
{
    const TestBox bar = {.center = {0, 1.4f, 1.6f}, .size = {4, 1, 0.2f}};
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        if (controller > 0)
            actor_close(&actor);
        actor_open(&actor, NULL, controller);
        for (int runs = 0; runs < 2; runs++) {
            run_and_slide(&bar, 1, 0);
            actor_push(&actor, 0, (float)runs);
            hold_cleanly(3);
            CHECK(actor.motion.mode == AMBLE_MODE_GROUND && !actor.motion.crouched);
            CHECK(actor.motion.position[2] > 2.5 && actor_bone(&actor, BONE_HEAD).y > 1.45f);
            CHECK_NEAR(speed(), 3 * runs, 0.01);
        }
    }
}

Test(slide, comes_up_crouched_under_a_roof_and_creeps_out_from_a_lower_one)
{
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    run_and_slide(&(TestBox){.center = {0, 1.8f, 3.5f}, .size = {4, 1, 4}}, 1, 0);
    actor_push(&actor, 0, 0);
    hold_cleanly(2);
    CHECK(actor.motion.mode == AMBLE_MODE_GROUND && actor.motion.crouched && speed() == 0);

    const TestBox tunnel[] = {{.center = {0, 1.4f, 3.5f}, .size = {4, 1, 4}},
                              {.center = {0, 1, 5}, .size = {4, 2, 1}}};
    run_and_slide(tunnel, 1, 0);
    actor_push(&actor, 0, 0);
    hold_cleanly(1.5f);
    press(&actor, AMBLE_BUTTON_JUMP);
    CHECK(is_sliding());
    CHECK_NEAR(speed(), END_SPEED, 0.02);
    hold_cleanly(4);
    CHECK(actor.motion.position[2] > 5.5 && !actor.motion.crouched);

    run_and_slide(tunnel, 2, 0);
    hold_cleanly(4);
    CHECK(is_sliding());
    actor_push(&actor, 0, -1);
    hold_cleanly(5);
    CHECK(actor.motion.position[2] < 0 && !actor.motion.crouched);
}

Test(slide, a_jump_and_an_edge_end_it_with_its_speed)
{
    actor_open(&actor, NULL, AMBLE_CONTROLLER_MATCHING);
    run_and_slide(NULL, 0, 0);
    hold_cleanly(0.4f);
    const float before = speed();
    press(&actor, AMBLE_BUTTON_JUMP);
    CHECK(actor.motion.mode == AMBLE_MODE_AIR && actor.motion.velocity[1] > 3 && !actor.motion.crouched);
    CHECK_NEAR(speed(), before, 0.1);
    hold_cleanly(1.5f);

    actor.context.dt = 1.0f / 240;
    for (uint32_t crouches = 0; crouches < 2; crouches++) {
        run_and_slide(&(TestBox){.center = {0, 1, -4}, .size = {4, 2, 10}}, 1, 2);
        actor_push(&actor, 0, 0);
        actor.input.buttons = crouches * AMBLE_BUTTON_CROUCH;
        finish(&actor, actor_tick);
        CHECK(actor.motion.mode == AMBLE_MODE_AIR && speed() > 1.8f);
        hold_cleanly(1.5f);
        CHECK(actor.motion.position[1] < 0.01 && actor.motion.crouched == crouches);
    }
}

Test(slide, stops_at_a_wall_and_at_a_step)
{
    actor_open(&actor, NULL, AMBLE_CONTROLLER_DISTANCE);
    actor.input.gait = AMBLE_GAIT_SPRINT;
    const TestBox wall = block(3, 1);
    run_and_slide(&wall, 1, 0);
    actor_push(&actor, 0, 0);
    hold_cleanly(2);
    CHECK_NEAR(actor.motion.position[2], 1.7, 0.05);
    CHECK(actor.motion.mode == AMBLE_MODE_GROUND && !actor.motion.crouched);

    const TestBox step = block(0.3f, 4);
    run_and_slide(&step, 1, 0);
    actor_push(&actor, 0, 0);
    hold_cleanly(2);
    CHECK(actor.motion.position[1] < 0.01 && actor.motion.position[2] < 2);
}

Test(slide, items_stay_in_hand)
{
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    const char *const items[] = {"rifle", "torch", "box"};
    for (int i = 0; i < COUNT_OF(items); i++) {
        run_and_slide(NULL, 0, 0);
        actor_take(&actor, items[i]);
        hold_cleanly(3);
        press(&actor, AMBLE_BUTTON_SLIDE);
        hold_cleanly(0.7f);
        amble_held held = {.size = sizeof held};
        CHECK(is_sliding() && amble_character_held(actor.character, &held));
        hold_cleanly(1);
    }
}

Test(slide, a_montage_under_a_roof_does_not_crush_it)
{
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    run_and_slide(&(TestBox){.center = {0, 1.4f, 2.5f}, .size = {4, 1, 2}}, 1, 0);
    actor_hold(&actor, 1);
    const amble_montage montage = {
        sizeof montage, .clip = (uint32_t)amble_pack_find_clip(actor.pack, "death"), .root_motion = 1};
    CHECK(amble_montage_play(actor.archetype, actor.character, &montage, NULL));
    for (int tick = 0; tick < 400; tick++) {
        actor_tick(&actor);
        CHECK(!is_sliding() && !actor.character->gameplay.mover.crushed && actor.motion.position[1] < 0.01);
    }
    CHECK(actor.motion.position[2] > 4 && !actor.motion.crouched);
}

Test(slide, rolls_back_to_the_same_bits_from_any_tick)
{
    actor_open(&actor, NULL, AMBLE_CONTROLLER_MATCHING);
    run_and_slide(&(TestBox){.center = {0, 1.4f, 1.6f}, .size = {4, 1, 0.2f}}, 1, 0);
    actor_push(&actor, 0.3f, 0.5f);
    Arena arena = {0};
    const size_t size = amble_snapshot_size(actor.archetype);
    unsigned char *saved = ARENA_ARRAY(&arena, unsigned char, 3 * size);
    for (int round = 0; round < 20; round++) {
        amble_character_save(actor.archetype, actor.character, saved);
        for (size_t pass = 1; pass <= 2; pass++) {
            CHECK(amble_character_restore(actor.archetype, actor.character, saved, size, NULL));
            actor_hold(&actor, 0.1f);
            amble_character_save(actor.archetype, actor.character, saved + pass * size);
        }
        CHECK(memcmp(saved + size, saved + 2 * size, size) == 0);
    }
    arena_free(&arena);
}

Test(slide, replays_from_a_recording)
{
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    run_and_slide(&(TestBox){.center = {0, 1.4f, 1.6f}, .size = {4, 1, 0.2f}}, 1, 0);
    actor.context.recorder = amble_recorder_create(actor.archetype, 1 << 20, NULL, NULL);
    actor_hold(&actor, 1.2f);
    CHECK(is_sliding());
    Arena arena = {0};
    const size_t size = amble_recorder_save(actor.context.recorder, NULL, 0);
    void *file = arena_allocate(&arena, 1, size);
    amble_recorder_save(actor.context.recorder, file, size);
    amble_replay *replay = amble_replay_create(actor.pack, file, size, NULL, NULL);
    static Matrix models[MAX_JOINTS];
    amble_moment moment = {.size = sizeof moment};
    const amble_pose pose = {sizeof pose, .model = (amble_matrix *)models};
    CHECK(replay &&
          amble_replay_seek(replay, amble_replay_tick_count(replay) - 1, &pose, NULL, &moment, NULL));
    const size_t pose_bytes = sizeof(Matrix) * (size_t)actor.pack->skeleton.joint_count;
    CHECK(moment.exact && memcmp((const char *)models, (const char *)actor.models, pose_bytes) == 0);
    amble_replay_destroy(replay);
    amble_recorder_destroy(actor.context.recorder);
    arena_free(&arena);
}

Test(slide, among_random_bars_and_walls_it_is_never_crushed_and_always_ends)
{
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    Random random = {21};
    for (int round = 0; round < 200; round++) {
        TestBox boxes[2];
        for (int i = 0; i < COUNT_OF(boxes); i++) {
            const float gap = i == 0 ? random_range(&random, 0.86f, 1.7f) : random_range(&random, -1, 1.5f);
            boxes[i] = (TestBox){{0, gap + 1, 3.4f * (float)(i + 1)},
                                 {3, 2, random_range(&random, 0.1f, 2)},
                                 .yaw = random_range(&random, -40, 40)};
        }
        actor.context.dt = 1 / random_range(&random, 20, 120);
        begin(&actor, &world, boxes, 2, (TestWorldOptions){.start.z = -2});
        actor_push(&actor, 0, 1);
        while (actor.motion.position[2] < 1)
            tick_without_bones(&actor);
        for (int tick = 0; (float)tick * actor.context.dt < 8; tick++) {
            const bool backs_out = (float)tick * actor.context.dt > 3;
            actor_push(&actor, backs_out ? 0 : random_range(&random, -1, 1), backs_out ? -1 : 0.7f);
            actor.input.buttons = tick == 0 ? AMBLE_BUTTON_SLIDE : random_bits(&random) & AMBLE_BUTTON_CROUCH;
            tick_without_bones(&actor);
            CHECK(tick > 0 || is_sliding());
            CHECK(!actor.character->gameplay.mover.crushed && speed() < 3.01f);
        }
        CHECK(!is_sliding() && actor.character->gameplay.mover.low_height == 0);
    }
}
