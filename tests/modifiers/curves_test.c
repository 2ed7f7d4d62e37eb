// The curves that the modifiers read from any clip, and authored footsteps, on every controller.
#include "actions/action_helpers.h"
#include "base/memory.h"
#include "controllers/assets.h"
#include "core/support/text.h"
#include "montage/montage_edit.h"

#include <string.h>

static Arena arena;
static Actor actor;
static TestWorld world;

static void close_all(void)
{
    arena_free(&arena);
}

TestSuite(curves, .fini = close_all);

/// Opens an actor all of whose clips have a curve at 1. NULL is none.
static void open_with(const char *name, uint32_t controller)
{
    amble_pack *pack = starter_pack_load();
    if (name)
        assets_set_curve(&arena, pack, "", name, 1, 1);
    actor_open(&actor, pack, controller);
}

/// Measures something with the curve and without it, on each controller.
static void check_curve(const char *name, float (*measure)(Side side), Side side, float with, float without,
                        float tolerance)
{
    for (uint32_t i = 0; i < 6; i++) {
        open_with(i % 2 ? name : NULL, i / 2);
        const float got = measure(side);
        cr_assert(fabsf(got - (i % 2 ? with : without)) <= tolerance, "%s %s, controller %u: %g",
                  i % 2 ? "with" : "without", name, i / 2, got);
        actor_close(&actor);
    }
}

/// The tilt of a sole on a slope of 20 degrees, in degrees.
static float sole_tilt(Side side)
{
    const TestBox slope = {{0, 0, 0}, {4, 2, 4}, .slope = 20};
    begin(&actor, &world, &slope, 1, (TestWorldOptions){.start.y = 1.15f});
    actor_hold(&actor, 2);
    const Quat foot = foot_orientation(&actor.archetype->rig.metrics.legs[side],
                                       actor_rotation(&actor, bone_on(side, BONE_FOOT)));
    return vec3_distance(quat_rotate(foot, VEC3_UP), VEC3_UP) / DEGREES;
}

/// How far a standing foot slides as a host's mover creeps the capsule 3 cm sideways.
static float slide(Side side)
{
    actor_set(&actor, "root.limit", 0);
    actor_hold(&actor, 3);
    const Vec3 before = actor_bone(&actor, bone_on(side, BONE_FOOT));
    const amble_pose pose = {.size = sizeof pose, .model = actor.models};
    for (int tick = 0; tick < 90; tick++) {
        actor.motion.position[0] += tick < 30 ? 0.001 : 0;
        amble_follow(&actor.context, actor.character, &actor.input, &actor.motion);
        amble_animate(&actor.context, actor.character);
        amble_evaluate(&actor.context, actor.character, &pose);
    }
    return actor_bone(&actor, bone_on(side, BONE_FOOT)).x - before.x;
}

/// How high a foot gets in a montage that takes one step on the spot with it.
static float step_height(Side side)
{
    actor_hold(&actor, 0.5f);
    const float standing = actor_bone(&actor, bone_on(side, BONE_TOES)).y;
    actor_play(&actor, side == SIDE_LEFT ? "stand.turn.left_90" : "stand.turn.right_90", (amble_montage){0});
    float highest = 0;
    for (int tick = 0; tick < 60; tick++) {
        actor_tick(&actor);
        highest = maximum(highest, actor_bone(&actor, bone_on(side, BONE_TOES)).y - standing);
    }
    return highest;
}

static float head_pitch(Side side)
{
    (void)side;
    actor_hold(&actor, 0.1f);
    const Quat before = actor_rotation(&actor, BONE_HEAD);
    actor.input.facing = AMBLE_FACING_AIM;
    actor.input.view_pitch = 40 * DEGREES;
    actor_hold(&actor, 1);
    return -quat_to_vector(quat_mul(actor_rotation(&actor, BONE_HEAD), quat_inverse(before))).x / DEGREES;
}

/// Whether the body leans in a circle.
static float leans(Side side)
{
    Actor upright;
    actor_open(&upright, NULL, actor.archetype->controller->number);
    actor_set(&upright, "lean.angle", 0);
    for (int tick = 0; tick < 120; tick++) {
        const Vec3 heading = vec3_from_yaw((side == SIDE_LEFT ? 2.0f : -2.0f) * (float)tick / 60);
        actor_push(&actor, heading.x, heading.z);
        actor_push(&upright, heading.x, heading.z);
        actor_tick(&actor);
        actor_tick(&upright);
    }
    const float gap = vec3_distance(actor_bone(&actor, BONE_HEAD), actor_bone(&upright, BONE_HEAD));
    actor_close(&upright);
    return gap > 0.005f;
}

static int count_in_tick(uint32_t kind, const char *name, Side side)
{
    int count = 0;
    amble_event event = {.size = sizeof event};
    for (uint32_t i = 0; amble_character_event(actor.archetype, actor.character, i, &event); i++)
        count += event.kind == kind && strcmp(event.name, name) == 0 && event.foot == side;
    return count;
}

static float is_heard(Side side)
{
    int footsteps = 0;
    actor_push(&actor, 0, 1);
    for (int tick = 0; tick < 120; tick++) {
        actor_tick(&actor);
        footsteps += count_in_tick(AMBLE_EVENT_FOOTSTEP, "footstep", side);
    }
    return footsteps > 0;
}

Test(curves, each_that_the_feet_read_does_what_it_says_to_its_own_foot)
{
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const char *ik = KNOWN_CURVE_TABLE[CURVE_MASK_FOOT_IK + side].name;
        const char *lock = KNOWN_CURVE_TABLE[CURVE_MASK_FOOT_LOCK + side].name;
        check_curve(ik, sole_tilt, side, 0, 20, 3);
        check_curve(lock, slide, side, 0.03f, 0, 0.004f);
        check_curve(KNOWN_CURVE_TABLE[CURVE_FOOT_LOCK + side].name, step_height, side, 0, 0.06f, 0.029f);
    }
    check_curve("mask.foot_ik.left", sole_tilt, SIDE_RIGHT, 20, 20, 3);
    check_curve("mask.foot_lock.left", slide, SIDE_RIGHT, 0, 0, 0.004f);
}

Test(curves, the_masks_of_the_aim_the_lean_and_the_footsteps_turn_those_off)
{
    check_curve("mask.aim", head_pitch, SIDE_LEFT, 0, 40, 3);
    check_curve("mask.lean", leans, SIDE_LEFT, 0, 1, 0);
    check_curve("mask.footstep", is_heard, SIDE_LEFT, 0, 1, 0);
}

Test(curves, clips_that_mark_their_footsteps_are_heard_then_and_at_no_other_time)
{
    for (uint32_t controller = 0; controller < 3; controller++) {
        amble_pack *pack = starter_pack_load();
        const uint32_t name = rig_bind(pack, NULL).footstep_names[SIDE_LEFT];
        edit_set_event(&arena, pack, 0, "footstep.left", 0.1f, 0);
        ((Notify *)pack->notifies)[pack->notify_count - 1].name = name; // The baker stores each name once.
        for (Clip *clip = (Clip *)pack->clips; clip < pack->clips + pack->clip_count; clip++)
            clip->events = pack->clips[0].events;
        actor_open(&actor, pack, controller);
        actor_push(&actor, 0, 1);
        actor_hold(&actor, 3);
        int footsteps = 0;
        for (int tick = 0; tick < 600; tick++) { // The mark comes once in a lap of four strides.
            actor_tick(&actor);
            const int left = count_in_tick(AMBLE_EVENT_FOOTSTEP, "footstep", SIDE_LEFT);
            CHECK(left == count_in_tick(AMBLE_EVENT_CLIP, "footstep.left", SIDE_LEFT));
            CHECK(count_in_tick(AMBLE_EVENT_FOOTSTEP, "footstep", SIDE_RIGHT) == 0);
            footsteps += left;
        }
        CHECK(footsteps >= 3);
        actor_close(&actor);
    }
}

/// The furthest that a joint parts from that of a character without the curve, as both take an overlay,
/// stand, and then strafe up steps.
static float difference_made(const char *name, float value, const char *overlay, uint32_t controller)
{
    const TestBox steps[] = {{{2, 0.1f, 0}, .size = {2, 0.2f, 4}}, {{2.3f, 0.2f, 0}, .size = {2, 0.4f, 4}}};
    static Actor actors[2];
    static TestWorld worlds[2];
    for (int i = 0; i < 2; i++) {
        amble_pack *pack = starter_pack_load();
        if (i == 1)
            assets_set_curve(&arena, pack, "", name, value, value);
        actor_open(&actors[i], pack, controller);
        begin(&actors[i], &worlds[i], steps, COUNT_OF(steps), (TestWorldOptions){0});
        actor_take(&actors[i], overlay);
        actors[i].input.facing = AMBLE_FACING_VIEW;
    }
    float furthest = 0;
    for (int tick = 0; tick < 150 && furthest < 0.003f; tick++) {
        for (int i = 0; i < 2; i++) {
            actor_push(&actors[i], tick > 50, 0);
            actor_tick(&actors[i]);
        }
        for (int joint = 0; joint < actors[0].pack->skeleton.joint_count; joint++)
            furthest = maximum(furthest, vec3_distance(matrix_column(&actors[0].models[joint], 3),
                                                       matrix_column(&actors[1].models[joint], 3)));
    }
    actor_close(&actors[0]);
    actor_close(&actors[1]);
    return furthest;
}

Test(curves, every_layers_curve_and_each_swing_changes_the_pose)
{
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        CHECK(difference_made("unknown", 1, "box", controller) == 0);
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
            CHECK(difference_made(KNOWN_CURVE_TABLE[CURVE_SWING + side].name, 0.5f, "default", controller) >=
                  0.003f);
        for (OverlayLayer layer = 0; layer < LAYER_HIPS_BIAS + (controller == AMBLE_CONTROLLER_LAYERED);
             layer++) {
            const char *name = arena_format(&arena, "layer.%s", LAYER_NAMES[layer]);
            const char *const overlays[] = {"injured", "box", "bow"};
            bool differs = false;
            for (int i = 0; i < 2 * COUNT_OF(overlays) && !differs; i++)
                differs = difference_made(name, i % 2 ? 1 : -1, overlays[i / 2], controller) >= 0.003f;
            cr_expect(differs, "%s on %s", name, CONTROLLER_NAMES[controller]);
        }
    }
}
