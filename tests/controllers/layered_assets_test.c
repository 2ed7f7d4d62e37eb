// The layered controller with the user's stops, steps and accents, and without them.
#include "controllers/assets.h"
#include "pack/montage_data.h"

#include <amble/montage.h>

static Actor actor;
static Arena arena;

static void close_actor(void)
{
    actor_close(&actor);
    arena_free(&arena);
}

TestSuite(layered_assets, .fini = close_actor);

/// The starter clips whose roles hold the text count as the user's.
static void open_adopting(const char *text)
{
    amble_pack *pack = starter_pack_load();
    assets_adopt(&arena, pack, text);
    actor_open(&actor, pack, AMBLE_CONTROLLER_LAYERED);
    actor_hold(&actor, 0.3f);
}

static void run_and_let_go(float seconds)
{
    actor_push(&actor, 0, 1);
    actor_hold(&actor, seconds);
    actor_push(&actor, 0, 0);
}

static float lock_offset(Side side)
{
    return vec3_length(actor_feet(&actor)->feet[side].lock_offset.value);
}

/// Moves the spot to which a foot is locked, as if the body had been nudged away from it.
static void misplace(Side side)
{
    Foot *foot = &((Feet *)actor_module(&actor, "feet").cosmetic)->feet[side];
    for (SolePoint point = SOLE_HEEL; point < SOLE_POINTS; point++)
        foot->locked_sole.points[point].z += 0.22;
    actor_tick(&actor);
    CHECK_NEAR(lock_offset(side), 0.22, 0.08);
}

/// Whether foot IK takes a step of its own in that time.
static bool takes_corrective_step(float seconds)
{
    bool steps = false;
    for (int tick = 0; (float)tick * actor.context.dt < seconds; tick++) {
        actor_tick(&actor);
        steps |=
            actor_feet(&actor)->feet[SIDE_LEFT].step_left + actor_feet(&actor)->feet[SIDE_RIGHT].step_left >
            0;
    }
    return steps;
}

Test(layered_assets, starter_stops_and_steps_are_left_to_the_procedural_ones)
{
    open_adopting("no such role");
    run_and_let_go(1.5f);
    CHECK(peak_role_weight(&actor, ".stop.", 0.4f) == 0);
    CHECK(peak_role_weight(&actor, ".step.", 2) == 0);
    misplace(SIDE_LEFT);
    CHECK(takes_corrective_step(0.2f));
}

Test(layered_assets, a_stop_clip_comes_to_rest_with_the_body_from_any_point_of_the_stride)
{
    open_adopting(".stop.");
    for (int i = 0; i < 8; i++) {
        run_and_let_go(1 + 0.09f * (float)i);
        while (actor.character->cosmetic.locomotion.state.speed > 0)
            actor_tick(&actor);
        CHECK_TEXT(actor_state(&actor), "stop clip");
        const amble_playing playing = actor_playing(&actor);
        CHECK(clip_has_role(actor.pack, (int)playing.clip, "run.stop.forward"));
        const Clip *clip = &actor.pack->clips[playing.clip];
        const Root left = clip_root_step(actor.pack, clip, playing.time, clip_duration(clip));
        CHECK_NEAR(vec3_length(left.position), 0, 0.06);
        CHECK(actor_hold_for_pops(&actor, 2) < 0.02f);
        CHECK_TEXT(actor_state(&actor), "idle");
    }
}

Test(layered_assets, the_stick_cuts_a_stop_clip_short)
{
    open_adopting(".stop.");
    run_and_let_go(1);
    actor_hold(&actor, 0.3f);
    actor_push(&actor, 1, 0);
    actor_hold(&actor, 0.05f);
    CHECK_TEXT(actor_state(&actor), "move");
}

Test(layered_assets, a_step_clip_puts_a_foot_back_and_foot_ik_takes_no_step_of_its_own)
{
    open_adopting(".step.");
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        actor_hold(&actor, 2);
        const Vec3 other = actor_bone(&actor, bone_on(side_other(side), BONE_FOOT));
        misplace(side);
        CHECK(!takes_corrective_step(0.2f));
        CHECK(role_weight(&actor, side == SIDE_LEFT ? "stand.step.left_foot" : "stand.step.right_foot") >
              0.9f);
        CHECK(!actor_feet(&actor)->feet[side].planted);
        CHECK_VEC3(actor_bone(&actor, bone_on(side_other(side), BONE_FOOT)), other, 0.01);
        CHECK(!takes_corrective_step(2));
        CHECK(lock_offset(side) < 0.08f && role_weight(&actor, ".step.") == 0);
    }
}

Test(layered_assets, foot_ik_steps_after_all_if_two_step_clips_have_not_helped)
{
    open_adopting(".step.");
    for (int i = 0; i < 3; i++) {
        misplace(SIDE_LEFT);
        CHECK(takes_corrective_step(1.2f) == (i == 2));
    }
}

Test(layered_assets, foot_ik_steps_after_all_if_a_montage_hides_the_clip)
{
    open_adopting(".step.");
    const amble_montage montage = {sizeof montage, AMBLE_SLOT_FULL_BODY,
                                   .clip = (uint32_t)clip_with_role(actor.pack, "stand.idle")};
    CHECK(amble_montage_play(actor.archetype, actor.character, &montage, NULL));
    actor_hold(&actor, 0.5f);
    misplace(SIDE_LEFT);
    actor_hold(&actor, 1.2f);
    CHECK(lock_offset(SIDE_LEFT) < 0.08f);
}

Test(layered_assets, a_step_ends_a_stop_and_a_quick_stop_takes_its_place_after_a_tap)
{
    amble_pack *pack = starter_pack_load();
    assets_adopt(&arena, pack, ".step.");
    assets_copy(&arena, pack, "stand.step.left_foot", "stand.quick_stop");
    actor_open(&actor, pack, AMBLE_CONTROLLER_LAYERED);
    run_and_let_go(1);
    CHECK(peak_role_weight(&actor, "quick_stop", 0.45f) == 0 && role_weight(&actor, ".step.") > 0.9f);
    actor_hold(&actor, 3);
    run_and_let_go(0.06f);
    CHECK(peak_role_weight(&actor, ".step.", 0.2f) == 0 && role_weight(&actor, "quick_stop") > 0.9f);
}

static void open_with_accent(bool in_mesh_space)
{
    amble_pack *pack = starter_pack_load();
    const int accent = assets_copy(&arena, pack, "stand.land", "run.accent.forward");
    if (in_mesh_space) {
        const AdditiveClip stated = {(uint32_t)accent, (uint32_t)accent, clip_duration(&pack->clips[accent]),
                                     1};
        pack->additives = ARENA_COPY(&arena, AdditiveClip, &stated, 1);
        pack->additive_count = 1;
    }
    actor_open(&actor, pack, AMBLE_CONTROLLER_LAYERED);
    actor.input.facing = AMBLE_FACING_VIEW;
    actor_hold(&actor, 0.3f);
}

/// The lean that `layered.accent` adds, 0.1 s into a run.
static float procedural_accent(float x, float z)
{
    Vec3 leans[2];
    for (int i = 0; i < 2; i++) {
        actor_set(&actor, "layered.accent", (float)i);
        actor_push(&actor, x, z);
        actor_hold(&actor, 0.1f);
        leans[i] = actor.character->cosmetic.locomotion.post.lean;
        actor_push(&actor, 0, 0);
        actor_hold(&actor, 2);
    }
    return vec3_distance(leans[0], leans[1]);
}

Test(layered_assets, an_accent_replaces_the_lean_only_in_its_own_direction)
{
    open_with_accent(false);
    CHECK_NEAR(procedural_accent(0, 1), 0, 0.01);
    CHECK(procedural_accent(1, 0) > 0.5f);
}

Test(layered_assets, an_accent_plays_once_as_a_run_starts_or_reverses_and_not_for_a_walk)
{
    open_with_accent(false);
    actor.input.gait = AMBLE_GAIT_WALK;
    actor_push(&actor, 0, 1);
    CHECK(peak_role_weight(&actor, "accent", 1) == 0);
    actor.input.gait = AMBLE_GAIT_RUN;
    CHECK(peak_role_weight(&actor, "accent", 2) > 0.9f && role_weight(&actor, "accent") == 0);
    actor_push(&actor, 0, -1);
    actor_hold(&actor, 2);
    actor_push(&actor, 0, 1);
    CHECK(peak_role_weight(&actor, "accent", 2) > 0.5f && role_weight(&actor, "accent") == 0);
}

Test(layered_assets, an_accent_that_is_stated_to_be_in_mesh_space_is_added_there)
{
    Vec3 hands[2];
    for (int i = 0; i < 2; i++) {
        open_with_accent(i);
        actor_set(&actor, "feet.enabled", 0);
        actor_push(&actor, 0, 1);
        actor_hold(&actor, 0.2f);
        hands[i] = actor_bone(&actor, BONE_HAND);
        if (i == 0)
            actor_close(&actor);
    }
    const float gap = vec3_distance(hands[0], hands[1]);
    cr_assert(gap > 1e-3f && gap < 0.1f, "the spaces are %g m apart", gap);
}
