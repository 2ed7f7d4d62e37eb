/// Key poses for the slide: on the left hip, with that leg folded under the other and that hand trailing.
/// Only the exit has root motion, since the capsule's momentum carries the rest.
#include "core/starter/catalog.h"
#include "core/starter/key_positions.h"
#include "pack/action_notifies.h"

static const TakeNotify RELEASE = {SLIDE_RELEASE_EVENT, 0.46f, 0};

// clang-format off
#define TRAILING(x, y, z) \
    {.swing = -44, .spread = 34, .twist = -20, .elbow = 30, .shrug = 4, .hunch = -6, .palm = 20, .wrist = -38, \
     .grip = -0.6f, .on_target = 1, .target = POSITION(x, y, z)}

/// `sway` rocks the trunk and the free arm, as the body keeps its balance.
#define SLIDING(time, sway) \
    {AT(time, 0, 0), .pose = {TRUNK(0, 0.175, -0.08, -56, -44 + (sway), 6), .pelvis.roll = -14, .chest.roll = -12, \
        .chest.yaw = 14 + (sway), .airborne = 1, .swivels[SIDE_LEFT] = 66, \
        LEFT_FOOT(0.02, 0.025, 0.4, 0), RIGHT_FOOT(-0.13, 0.012, 1.03, -48), \
        .arms = {TRAILING(0.54, 0.08, -0.48), ARM(26 + 2 * (sway), 22 - (sway), 58)}}}

static const KeyPose ENTER[] = {
    {AT(0, 0, 0), .pose = {TRUNK(0, 0.88, 0, 4, 8, 6), .airborne = 1, .arms = {ARM(14, 10, 66), ARM(4, 10, 66)},
        LEFT_FOOT(0.1, 0.05, -0.02, 26), RIGHT_FOOT(-0.1, 0.08, 0.36, 0)}},
    {AT(0.13, 0, 0), .pose = {TRUNK(0, 0.63, -0.04, -16, -6, 8), .pelvis.roll = -5, .chest.roll = -6, .chest.yaw = 6,
        .airborne = 1, .swivels[SIDE_LEFT] = 14, .arms = {ARM(-14, 32, 40), ARM(40, 18, 62)},
        LEFT_FOOT(0.09, 0.03, 0.2, 20), RIGHT_FOOT(-0.12, 0.06, 0.8, -22)}},
    {AT(0.27, 0, 0), .pose = {TRUNK(0, 0.26, -0.07, -44, -30, 10), .pelvis.roll = -12, .chest.roll = -12, .chest.yaw = 13,
        .airborne = 1, .swivels[SIDE_LEFT] = 48, .arms = {TRAILING(0.52, 0.22, -0.38), ARM(46, 26, 54)},
        LEFT_FOOT(0.04, 0.025, 0.37, 4), RIGHT_FOOT(-0.13, 0.03, 1.01, -42)}},
    SLIDING(0.36, -3),
    SLIDING(0.5, 0),
};

static const KeyPose LOOP[] = {SLIDING(0, 0), SLIDING(0.3, 1.5f), SLIDING(0.75, -1.5f), SLIDING(1, 0)};

/// The leading heel bites, and what is left of the speed carries the body up over the folded leg.
static const KeyPose EXIT[] = {
    SLIDING(0, 0),
    {AT(0.15, 0, 0.19), .pose = {TRUNK(0.02, 0.27, 0.15, -24, 2, 10), .pelvis.roll = -10, .chest.roll = -14, .chest.yaw = 14,
        .airborne = 1, .swivels[SIDE_LEFT] = 36, .arms = {TRAILING(0.44, 0.22, 0), ARM(62, 16, 50)},
        LEFT_FOOT(0.1, 0.022, 0.54, 4), RIGHT_FOOT(-0.13, 0, 1.1, -34)}},
    {AT(0.3, 0, 0.41), .pose = {TRUNK(0.03, 0.52, 0.39, 16, 36, 14), .chest.roll = -5, .chest.yaw = 6,
        .arms = {ARM(18, 26, 36), ARM(52, 12, 58)}, LEFT_FOOT(0.13, 0, 0.56, 10), RIGHT_FOOT(-0.13, 0, 1.1, -14)}},
    {AT(0.48, 0, 0.68), .pose = {TRUNK(0, 0.8, 0.69, 20, 30, 10), .chest.yaw = -4,
        .arms = {ARM(36, 10, 58), ARM(8, 10, 52)}, LEFT_FOOT(0.13, 0, 0.56, 30), RIGHT_FOOT(-0.13, 0, 1.1, 0)}},
    {AT(0.66, 0, 0.89), .pose = {TRUNK(-0.04, 0.935, 0.89, 9, 13, 4), .chest.yaw = -3,
        .arms = {ARM(16, 5, 36), ARM(-2, 5, 26)}, LEFT_FOOT(0.13, 0.08, 0.8, 26), RIGHT_FOOT(-0.13, 0, 1.1, 0)}},
    {AT(0.86, 0, 0.99), .pose = {TRUNK(-0.025, 0.972, 1, 1, 0, 0), .arms = {ARM(2, 1, 10), ARM(3, 1, 10)},
        LEFT_FOOT(0.13, 0, 1.1, 0), RIGHT_FOOT(-0.13, 0, 1.1, 0)}},
    {AT(1.15, 0, 1), .pose = {TRUNK(0, 0.98, 1, 0, 0, 0), LEFT_FOOT(0.13, 0, 1.1, 0), RIGHT_FOOT(-0.13, 0, 1.1, 0)}},
};
// clang-format on

static Take make(Arena *arena, const Starter *starter, KeyedClip clip)
{
    clip.tags = TAG_FIDGET | TAG_BLOCKED;
    clip.brisk = !clip.loops;
    return keyed_take(arena, starter->rig, &clip);
}

void catalog_add_slide(Arena *arena, Starter *starter)
{
    starter_add(arena, starter, make(arena, starter, (KeyedClip){KEY_POSES(ENTER)}), "slide.enter", NULL);
    starter_add(arena, starter, make(arena, starter, (KeyedClip){KEY_POSES(LOOP), .loops = true}),
                "slide.loop", NULL);
    Take rise = make(arena, starter, (KeyedClip){KEY_POSES(EXIT)});
    *ARENA_PUSH(arena, rise.events, rise.event_count) = RELEASE;
    starter_add(arena, starter, rise, "slide.exit", NULL);
}
