// Each transition of the controller's charts, caused as a player would.
#include "character/actor.h"
#include "pack/recast.h"

#include <string.h>

static Actor actor;
static Arena arena;

/// Takes over the pack. The character strafes.
static void open_with(amble_pack *pack)
{
    actor_open(&actor, pack, AMBLE_CONTROLLER_DISTANCE);
    actor.input.facing = AMBLE_FACING_VIEW;
    actor_tick(&actor);
}

static void open_actor(void)
{
    amble_pack *pack = starter_pack_load();
    recast_add(&arena, pack, "pistol:stand.idle", "stand.pose");
    open_with(pack);
}

static void close_actor(void)
{
    actor_close(&actor);
    arena_free(&arena);
}

TestSuite(distance, .init = open_actor, .fini = close_actor);

static amble_state state(void)
{
    amble_state now = {.size = sizeof now};
    amble_character_state(actor.archetype, actor.character, &now);
    return now;
}

/// The very next transition must be this one, and come within the time. Returns how long it took.
static float expect(const char *from, const char *to, const char *reason, float limit)
{
    float time = 0;
    amble_state before;
    amble_state now = state();
    do {
        before = now;
        actor_tick(&actor);
        time += actor.context.dt;
        now = state();
    } while (now.time > before.time && now.name == before.name && time < limit);
    cr_assert(!strcmp(now.previous, from) && !strcmp(now.name, to) && strstr(now.reason, reason),
              "wanted %s to %s (%s), but after %g s it was %s to %s (%s)", from, to, reason, time,
              now.previous, now.name, now.reason);
    return time;
}

static void reach_start(void)
{
    actor_push(&actor, 0, 1);
    expect("idle", "start", "pushed", 0);
    actor_hold(&actor, 0.2f);
}

static void reach_cycle(void)
{
    reach_start();
    expect("start", "cycle", "clip ended", 2);
    actor_hold(&actor, 0.5f);
}

static void reach_stop(void)
{
    reach_cycle();
    actor_push(&actor, 0, 0);
    expect("cycle", "stop", "let go", 0);
}

static void reach_pivot(void)
{
    reach_cycle();
    actor_push(&actor, 0, -1);
    expect("cycle", "pivot", "reversed", 0);
}

static void come_to_rest(void)
{
    actor.input = (amble_input){.size = sizeof actor.input, .facing = AMBLE_FACING_VIEW};
    actor_hold(&actor, 3);
    CHECK_TEXT(state().name, "idle");
}

static void lift(float height)
{
    amble_placement place = {{actor.motion.position[0], height, actor.motion.position[2]}, actor.motion.yaw};
    amble_character_teleport(actor.character, &place);
}

static float root_yaw(void)
{
    return actor.character->body.root.yaw;
}

static float weight_of(const char *role)
{
    return actor_weight(&actor, cast_as(actor.pack, role));
}

// On the ground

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
        CHECK_TEXT(state().name, "cycle");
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
    for (int stage = 0; stage < 3; stage++) {
        for (int change = 0; change < 3; change++) {
            reach[stage]();
            actor.input.buttons = change == 0 ? AMBLE_BUTTON_CROUCH : 0;
            actor.input.facing = change == 1 ? AMBLE_FACING_AIM : AMBLE_FACING_VIEW;
            actor_take(&actor, change == 2 ? "pistol" : "default");
            if (stage == 2 && change == 0) // The idle goes straight on to crouch down.
                expect("idle", "stance change", "stance", 0);
            else
                expect(names[stage], stage == 2 ? "idle" : "cycle", "stance, facing or item", 0);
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
    recast_event(&arena, pack, cast_as(pack, "run.pivot.forward.left_foot"), "exit", 0, 10);
    recast_event(&arena, pack, cast_as(pack, "run.pivot.forward.right_foot"), "exit", 0, 10);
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

Test(distance, a_push_into_a_wall_is_no_pivot)
{
    Stage stage;
    stage_open(&stage, &(StageBox){.center = {0, 1, 4}, .size = {20, 2, 1}}, 1, (StageOptions){0});
    actor_enter(&actor, &stage);
    actor_push(&actor, 0.3f, 0.9f);
    actor_hold(&actor, 3);
    actor_push(&actor, -0.4f, 0.9f);
    for (int tick = 0; tick < 60; tick++) {
        actor_tick(&actor);
        CHECK(strcmp(state().name, "pivot") != 0);
    }
    CHECK(actor.motion.velocity[0] < 0);
    stage_close(&stage);
    actor.stage = NULL;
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
    CHECK_NEAR(actor.character->body.stride.stretch, 7.5 / (5.5 * 1.2) - 1, 0.01);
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
    const float before = actor.character->body.root.step.yaw;
    actor_push(&actor, -0.2f, -1);
    expect("start", "cycle", "direction", 0);
    CHECK_NEAR(actor.character->body.root.step.yaw, before, 0.5 * before);
}

// In the air

Test(distance, every_ground_stage_can_jump_and_can_lose_the_ground)
{
    void (*const reach[])(void) = {come_to_rest, reach_start, reach_cycle, reach_stop, reach_pivot};
    const char *const names[] = {"idle", "start", "cycle", "stop", "pivot"};
    for (int stage = 0; stage < 5; stage++) {
        reach[stage]();
        actor.input.buttons = AMBLE_BUTTON_JUMP;
        expect(names[stage], "jump", "jumped", 0);
        come_to_rest();
        reach[stage]();
        lift(1);
        expect(names[stage], "apex", "lost the ground", 0);
        come_to_rest();
    }
}

Test(distance, a_high_jump_passes_through_every_air_stage)
{
    actor_set(&actor, "mover.jump_speed", 10);
    actor.input.buttons = AMBLE_BUTTON_JUMP;
    expect("idle", "jump", "jumped", 0);
    expect("jump", "rise", "clip ended", 0.6f);
    expect("rise", "apex", "top is near", 0.7f);
    CHECK_NEAR(actor.motion.velocity[1] / 9.8, 0.4, 0.02);
    expect("apex", "fall", "clip ended", 1);
    expect("fall", "land", "ground is near", 1);
    CHECK_NEAR(actor.motion.position[1], 1.9, 0.1);
    expect("land", "idle", "landed", 0.5f);
}

Test(distance, every_air_stage_lands_going_braking_or_at_rest)
{
    const char *const stages[] = {"jump", "rise", "apex", "fall", "land"};
    const char *const ends[] = {"cycle", "stop", "idle"};
    actor_set(&actor, "mover.jump_speed", 10);
    for (int i = 0; i < 15; i++) {
        actor.input.buttons = AMBLE_BUTTON_JUMP;
        for (int tick = 0; tick < 200 && strcmp(state().name, stages[i / 3]) != 0; tick++)
            actor_tick(&actor);
        // A host's own mover can land at any time.
        const amble_motion landed = {.size = sizeof landed, .velocity = {0, 0, i % 3 == 2 ? 0 : 3}};
        actor.input.buttons = 0;
        actor_push(&actor, 0, i % 3 == 0);
        amble_follow(&actor.context, actor.character, &actor.input, &landed);
        amble_animate(&actor.context, actor.character);
        CHECK_TEXT(state().previous, stages[i / 3]);
        CHECK_TEXT(state().name, ends[i % 3]);
        come_to_rest();
    }
}

Test(distance, the_legs_reach_the_ground_with_the_capsule_from_any_height)
{
    const int clip = cast_as(actor.pack, "air.land");
    for (int height = 3; height < 12; height += 4) {
        lift((float)height);
        actor_tick(&actor);
        while (actor.motion.position[1] > 0.3f)
            actor_tick(&actor);
        CHECK(actor_playing(&actor).clip == (uint32_t)clip);
        CHECK(actor_playing(&actor).time > 0.5f * clip_duration(&actor.pack->clips[clip]));
        come_to_rest();
    }
    lift(4);
    while (strcmp(state().name, "land") != 0)
        actor_tick(&actor);
    lift(10);
    expect("land", "fall", "fell away", 0);
}

/// The greatest weight that the landing recovery has.
static float land_from(float height)
{
    lift(height);
    float most = 0;
    for (int tick = 0; tick < 180; tick++) {
        actor_tick(&actor);
        most = maximum(most, weight_of("stand.land.light"));
    }
    CHECK(weight_of("stand.land.light") == 0);
    return most;
}

Test(distance, the_landing_recovery_goes_by_the_fall_and_ends_at_a_jump)
{
    CHECK_NEAR(land_from(3), 1, 0.01);
    CHECK_NEAR(land_from(0.5f), 0.1 + 0.9 * sqrt(2 * 0.5 / 9.8) / 0.6, 0.06);
    actor.input.buttons = AMBLE_BUTTON_CROUCH;
    CHECK_NEAR(land_from(3), 0.5, 0.01);
    come_to_rest();
    lift(3);
    actor_hold(&actor, 0.9f);
    CHECK(weight_of("stand.land.light") > 0.5f);
    actor.input.buttons = AMBLE_BUTTON_JUMP;
    actor_hold(&actor, 0.2f);
    CHECK(weight_of("stand.land.light") == 0);
}

// Standing

Test(distance, feet_stay_put_under_a_small_turn_and_step_round_a_large_one)
{
    actor.input.view_yaw = 45 * DEGREES;
    actor_hold(&actor, 1);
    CHECK_NEAR(root_yaw(), -45 * DEGREES, 1e-3);
    actor.input.view_yaw = 90 * DEGREES;
    expect("idle", "turn", "lags", 0.1f);
    CHECK(weight_of("stand.turn.left_90") > 0);
    expect("turn", "turn recovery", "complete", 2);
    expect("turn recovery", "idle", "clip ended", 2);
    actor_hold(&actor, 0.5f);
    CHECK_NEAR(root_yaw(), 0, 5 * DEGREES);
}

Test(distance, a_recovery_turns_again_to_the_side_that_is_needed)
{
    actor.input.view_yaw = 120 * DEGREES;
    expect("idle", "turn", "lags", 0.2f);
    while (strcmp(state().name, "turn") == 0 && root_yaw() < -30 * DEGREES)
        actor_tick(&actor);
    actor.input.view_yaw = 0;
    expect("turn", "turn recovery", "complete", 2);
    expect("turn recovery", "turn", "again", 0.2f);
    CHECK(weight_of("stand.turn.right_90") == 1);
}

Test(distance, a_fast_view_drags_the_body_round_at_the_limit)
{
    for (int crouched = 0; crouched < 2; crouched++) {
        actor.input.buttons = crouched ? AMBLE_BUTTON_CROUCH : 0;
        actor_hold(&actor, 3);
        float most = 0;
        for (int tick = 0; tick < 60; tick++) {
            actor.input.view_yaw += 10 * DEGREES;
            actor_tick(&actor);
            most = maximum(most, fabsf(root_yaw()));
        }
        CHECK_NEAR(most / DEGREES, crouched ? 85 : 110, 0.01);
    }
}

Test(distance, a_stop_gives_way_to_a_turn)
{
    reach_stop();
    actor.input.view_yaw = 90 * DEGREES;
    CHECK(expect("idle", "turn", "lags", 0.5f) > 0.35f);
}

Test(distance, idle_breaks_come_in_rotation_and_anything_cancels_them)
{
    actor.context.dt = 1.0f / 20;
    CHECK_NEAR(expect("idle", "idle break", "idled", 7), 6, 0.1);
    actor_hold(&actor, 0.5f);
    const uint32_t first = actor_playing(&actor).clip;
    expect("idle break", "idle", "clip ended", 10);
    amble_character_teleport(actor.character, &(amble_placement){{0.035, 0, 0}, 0});
    CHECK_NEAR(expect("idle", "idle break", "idled", 16), 9, 0.1);
    actor_hold(&actor, 0.5f);
    CHECK(actor_playing(&actor).clip != first);
    const amble_montage wave = {.size = sizeof wave, .slot = AMBLE_SLOT_UPPER_BODY, .clip = first};
    CHECK(amble_montage_play(actor.archetype, actor.character, &wave, NULL));
    expect("idle break", "idle", "disturbed", 0);
    actor.input.facing = AMBLE_FACING_AIM;
    actor_hold(&actor, 20);
    CHECK(state().time > 20);
}

Test(distance, crouching_down_and_standing_up_have_their_clips)
{
    actor.input.buttons = AMBLE_BUTTON_CROUCH;
    expect("idle", "stance change", "stance changed", 0);
    expect("stance change", "idle", "clip ended", 2);
    actor_hold(&actor, 0.5f);
    CHECK(weight_of("crouch.idle") == 1);
    actor.input.buttons = 0;
    expect("idle", "stance change", "stance changed", 0);
    actor_hold(&actor, 0.1f);
    actor.input.buttons = AMBLE_BUTTON_CROUCH;
    expect("stance change", "stance change", "back", 0);
}

// With clips missing

Test(distance, with_no_starts_stops_or_pivots_it_blends_between_idle_and_cycle)
{
    actor_close(&actor);
    amble_pack *pack = starter_pack_load();
    const char *const missing[] = {".start.", ".stop.", ".pivot.", ".corner.", "crouch.e"};
    for (int i = 0; i < 5; i++)
        recast_drop(&arena, pack, missing[i]);
    open_with(pack);
    actor_push(&actor, 0, 1);
    expect("idle", "cycle", "no start clip", 0);
    actor_hold(&actor, 1);
    actor_push(&actor, 0, -1);
    actor_hold(&actor, 1);
    CHECK(state().time > 2 && weight_of("run.cycle.backward") == 1);
    actor_push(&actor, 0, 0);
    expect("cycle", "idle", "no stop clip", 0);
    actor_hold(&actor, 1);
    actor.input.buttons = AMBLE_BUTTON_CROUCH;
    CHECK(actor_hold_watching(&actor, 1) < 3 && weight_of("crouch.idle") == 1);
}
