// Each transition of the distance controller on the ground.
#include "base/memory.h"
#include "controllers/distance_fixture.h"
#include "pack/pack_edit.h"

#include <string.h>

TestSuite(distance, .init = open_actor, .fini = close_actor);

Test(distance, goes_from_idle_through_start_cycle_and_stop)
{
    reach_stop();
    expect("stop", "idle", "clip ended", 2);
}

Test(distance, letting_go_stops_a_start_and_a_pivot)
{
    reach_start();
    actor_push(&actor, 0, 0);
    expect("start", "stop", "let go", 0);
    come_to_rest();
    reach_pivot();
    actor_push(&actor, 0, 0);
    expect("pivot", "stop", "let go", 0);
}

Test(distance, a_stop_starts_again_or_if_it_is_still_fast_goes_on)
{
    reach_stop();
    actor_hold(&actor, 0.35f);
    actor_push(&actor, 0, 1);
    expect("stop", "start", "pushed", 0);
    come_to_rest();
    reach_stop();
    actor_push(&actor, 0, 1);
    expect("stop", "cycle", "never stopped", 0);
}

Test(distance, tapping_keeps_the_cycle_until_the_taps_end)
{
    reach_stop();
    for (int tap = 0; tap < 10; tap++) {
        actor_push(&actor, 0, 1);
        actor_hold(&actor, 0.1f);
        actor_push(&actor, 0, 0);
        actor_hold(&actor, 0.1f);
        CHECK_TEXT(current_state().name, "cycle");
    }
    expect("cycle", "stop", "let go", 0.1f);
}

Test(distance, a_start_and_a_stop_pivot_too)
{
    reach_start();
    actor_push(&actor, 0, -1);
    expect("start", "pivot", "reversed", 0);
    come_to_rest();
    reach_stop();
    actor_push(&actor, 0, -1);
    expect("stop", "pivot", "reversed", 0);
}

Test(distance, a_start_that_lags_the_view_waits_for_a_footfall)
{
    actor.input.view_yaw = 100 * DEGREES;
    actor_hold(&actor, 0.15f);
    actor_push(&actor, 0, 1);
    expect("idle", "start", "pushed", 0);
    const float offset = root_yaw();
    actor_hold(&actor, 0.1f);
    CHECK(offset < -60 * DEGREES && root_yaw() == offset);
    expect("start", "cycle", "lags", 0.6f);
    actor_hold(&actor, 1);
    CHECK_NEAR(root_yaw(), 0, 1 * DEGREES);
}

Test(distance, a_start_ends_at_a_new_direction_a_new_gait_or_an_obstacle)
{
    reach_start();
    actor_push(&actor, 1, 0);
    expect("start", "cycle", "direction", 0.3f);
    come_to_rest();
    actor.input.gait = AMBLE_GAIT_WALK;
    reach_start();
    actor.input.gait = AMBLE_GAIT_RUN;
    expect("start", "cycle", "gait", 0);
    come_to_rest();
    actor_push(&actor, 0, 0.02f);
    expect("idle", "start", "pushed", 0);
    CHECK_NEAR(expect("start", "cycle", "blocked", 0.3f), 0.15, 0.02);
}

Test(distance, a_change_of_stance_aim_or_item_ends_a_start_a_pivot_and_a_stop)
{
    void (*const reach[])(void) = {reach_start, reach_pivot, reach_stop};
    const char *const names[] = {"start", "pivot", "stop"};
    for (int state = 0; state < 3; state++) {
        for (int change = 0; change < 3; change++) {
            reach[state]();
            actor.input.buttons = change == 0 ? AMBLE_BUTTON_CROUCH : 0;
            actor.input.facing = change == 1 ? AMBLE_FACING_AIM : AMBLE_FACING_VIEW;
            actor_take(&actor, change == 2 ? "pistol" : "default");
            if (state == 2 && change == 0) // The idle goes straight on to crouch down.
                expect("idle", "stance change", "stance", 0);
            else
                expect(names[state], state == 2 ? "idle" : "cycle", "stance, facing or item", 0);
            come_to_rest();
        }
    }
}

Test(distance, a_pivot_completes_or_leaves_by_its_exit_window)
{
    reach_pivot();
    const float whole = expect("pivot", "cycle", "complete", 1.5f);
    actor_close(&actor);
    amble_pack *pack = starter_pack_load();
    edit_set_event(&arena, pack, clip_with_role(pack, "run.pivot.forward.left_foot"), "exit", 0, 10);
    edit_set_event(&arena, pack, clip_with_role(pack, "run.pivot.forward.right_foot"), "exit", 0, 10);
    open_with(pack);
    reach_pivot();
    CHECK(expect("pivot", "cycle", "complete", 0) < whole / 4);
}

Test(distance, a_pivot_gives_up_for_a_move_to_the_side_once_its_timer_has_run)
{
    reach_pivot();
    actor_hold(&actor, 0.15f);
    actor_push(&actor, 1, -0.1f);
    CHECK(0.15f + expect("pivot", "cycle", "side", 0.4f) > 0.19f);
}

Test(distance, a_pivot_is_called_off_or_made_again)
{
    reach_pivot();
    actor_push(&actor, 0, 1);
    expect("pivot", "cycle", "went back", 0);
    come_to_rest();
    reach_pivot();
    actor_hold(&actor, 0.35f);
    actor_push(&actor, 0, 1);
    expect("pivot", "pivot", "again", 0);
    CHECK(weight_of("run.pivot.backward.left_foot") + weight_of("run.pivot.backward.right_foot") == 1);
}

Test(distance, a_young_pivot_changes_its_clip_with_the_stick)
{
    actor_push(&actor, 0.7f, 0.7f);
    actor_hold(&actor, 2);
    actor_push(&actor, 0, -1);
    expect("cycle", "pivot", "reversed", 0);
    CHECK(weight_of("run.pivot.left") == 0);
    actor_push(&actor, -1, 0);
    actor_tick(&actor);
    CHECK(weight_of("run.pivot.left") == 1);
}

Test(distance, input_into_a_wall_is_no_pivot)
{
    TestWorld world;
    test_world_open(&world, &(TestBox){.center = {0, 1, 4}, .size = {20, 2, 1}}, 1, (TestWorldOptions){0});
    actor_enter(&actor, &world);
    actor_push(&actor, 0.3f, 0.9f);
    actor_hold(&actor, 3);
    actor_push(&actor, -0.4f, 0.9f);
    for (int tick = 0; tick < 60; tick++) {
        actor_tick(&actor);
        CHECK(strcmp(current_state().name, "pivot") != 0);
    }
    CHECK(actor.motion.velocity[0] < 0);
    test_world_close(&world);
    actor.world = NULL;
}

// The little velocity that is left runs along the wall, and the legs were turned to follow it.
Test(distance, meeting_a_wall_nearly_head_on_does_not_twist_the_legs)
{
    TestWorld world;
    test_world_open(&world, &(TestBox){.center = {0, 1, 4}, .size = {20, 2, 1}, .yaw = 0.01f}, 1,
                    (TestWorldOptions){0});
    actor_enter(&actor, &world);
    actor_push(&actor, 0, 1);
    actor.context.dt = 1.0f / 240;
    const float pop = actor_hold_for_pops(&actor, 3);
    CHECK_NEAR(pop, 0, 0.008);
    CHECK(actor.motion.position[2] > 3 && actor.motion.position[2] < 3.5);
    test_world_close(&world);
    actor.world = NULL;
}

/// The most that the head leaves its course within 1/30 s, over the next second.
static float head_swerve(void)
{
    Vec3 heads[30];
    float swerve = 0;
    for (int i = 0; i < COUNT_OF(heads); i++) {
        actor_hold(&actor, 1.0f / 30);
        heads[i] = actor_bone(&actor, BONE_HEAD);
        if (i >= 2)
            swerve = maximum(swerve, vec3_distance(vec3_lerp(heads[i - 2], heads[i - 1], 2), heads[i]));
    }
    return swerve;
}

Test(distance, a_sideways_stop_in_a_crouch_does_not_fling_the_head)
{
    actor.input.buttons = AMBLE_BUTTON_CROUCH;
    for (int trial = 0; trial < 6; trial++) {
        actor_push(&actor, 1, 0);
        actor_hold(&actor, 2 + 0.13f * (float)trial);
        actor_push(&actor, 0, 0);
        CHECK(head_swerve() < 0.05f);
    }
}

Test(distance, a_start_or_a_stop_with_a_change_of_stance_does_not_jerk_the_head)
{
    actor.input.buttons = AMBLE_BUTTON_CROUCH;
    actor_push(&actor, 0, 1);
    CHECK(head_swerve() < 0.07f);
    actor_hold(&actor, 2);
    actor.input.buttons = 0;
    actor_push(&actor, 0, 0);
    CHECK(head_swerve() < 0.07f);
}

// For a tick the velocity pointed to the side, and the legs were turned to follow it.
Test(distance, a_pivot_that_is_not_quite_straight_back_does_not_twist_the_legs)
{
    actor.context.dt = 1.0f / 240;
    for (int trial = 0; trial < 8; trial++) {
        actor_push(&actor, 0, 1);
        actor_hold(&actor, 2);
        actor_push(&actor, 0.002f * square((float)trial), -1);
        const float pop = actor_hold_for_pops(&actor, 1);
        CHECK_NEAR(pop, 0, 0.01);
    }
}

Test(distance, facing_its_movement_it_starts_and_pivots_by_turning_clips)
{
    actor.input.facing = AMBLE_FACING_MOVEMENT;
    actor_push(&actor, 1, 0);
    actor_hold(&actor, 0.4f);
    CHECK(weight_of("run.start.left_90") == 1);
    actor_hold(&actor, 2);
    actor_push(&actor, -1, 0);
    expect("cycle", "pivot", "reversed", 0);
    CHECK_CONTAINS(pack_text(actor.pack, actor.pack->clips[actor_playing(&actor).clip].name), "_180");
    actor_hold(&actor, 1.5f);
    CHECK_NEAR(wrap_angle(actor.motion.yaw + root_yaw()), -PI / 2, 3 * DEGREES);
}

Test(distance, each_gait_has_its_cycle_at_a_rate_that_fits_the_speed)
{
    const char *const cycles[] = {"run.cycle.forward", "walk.cycle.forward", "sprint.cycle.forward"};
    const float rates[] = {3.3f / 3, 1, 1.2f};
    actor_set(&actor, "speed.run", 3.3f);
    actor_set(&actor, "speed.sprint", 7.5f);
    actor_push(&actor, 0, 1);
    for (actor.input.gait = 0; actor.input.gait < 3; actor.input.gait++) {
        actor_hold(&actor, 2.5f);
        CHECK(weight_of(cycles[actor.input.gait]) == 1);
        CHECK_NEAR(actor_playing(&actor).rate, rates[actor.input.gait], 0.01);
    }
    CHECK_NEAR(actor.character->cosmetic.locomotion.stride.stretch, 7.5 / (5.5 * 1.2) - 1, 0.01);
}

Test(distance, a_crouch_stays_low_through_turns_that_only_upright_clips_have)
{
    actor.input.facing = AMBLE_FACING_MOVEMENT;
    const float upright = actor_bone(&actor, BONE_HEAD).y;
    actor.input.buttons = AMBLE_BUTTON_CROUCH;
    actor_hold(&actor, 2);
    for (int tick = 0; tick < 240; tick++) {
        actor_push(&actor, tick < 120 ? 1 : -1, 0);
        actor_tick(&actor);
        CHECK(actor_bone(&actor, BONE_HEAD).y < upright - 0.25f);
    }
}

Test(distance, the_body_keeps_its_rate_of_turn_when_a_turning_start_is_given_up)
{
    actor.input.facing = AMBLE_FACING_MOVEMENT;
    actor_push(&actor, 1, -0.9f);
    actor_hold(&actor, 0.2f);
    const float before = actor.character->cosmetic.locomotion.root.step.yaw;
    actor_push(&actor, -0.2f, -1);
    expect("start", "cycle", "direction", 0);
    CHECK_NEAR(actor.character->cosmetic.locomotion.root.step.yaw, before, 0.5 * before);
}

Test(distance, with_no_starts_stops_or_pivots_it_blends_between_idle_and_cycle)
{
    actor_close(&actor);
    amble_pack *pack = starter_pack_load();
    const char *const missing[] = {".start.", ".stop.", ".pivot.", ".corner.", "crouch.e"};
    for (int i = 0; i < 5; i++)
        edit_drop_roles(&arena, pack, missing[i]);
    open_with(pack);
    actor_push(&actor, 0, 1);
    expect("idle", "cycle", "no start clip", 0);
    actor_hold(&actor, 1);
    actor_push(&actor, 0, -1);
    actor_hold(&actor, 1);
    CHECK(current_state().time > 2 && weight_of("run.cycle.backward") == 1);
    actor_push(&actor, 0, 0);
    expect("cycle", "idle", "no stop clip", 0);
    actor_hold(&actor, 1);
    actor.input.buttons = AMBLE_BUTTON_CROUCH;
    CHECK(actor_hold_watching(&actor, 1) < 3 && weight_of("crouch.idle") == 1);
}
