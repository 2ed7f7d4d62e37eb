/// Key poses for a ladder. Its rungs are 0.3 m apart, in a plane 0.36 m ahead of the root that climbs.
#include "core/starter/catalog.h"
#include "core/starter/key_positions.h"
#include "pack/action_notifies.h"

static const TakeNotify MOUNT_ALIGN = {ALIGN_WINDOW, 0, 0.72f};

// clang-format off
/// A foot with its ball on the rung at a height; and one on its way to a rung, drawn back to pass those between.
#define LEFT_ON(y, tip) LEFT_FOOT(0.11, y, 0.333, tip)
#define RIGHT_ON(y, tip) RIGHT_FOOT(-0.11, y, 0.393, tip)
#define LEFT_PASSING(y) LEFT_FOOT(0.12, y, 0.15, 26)
#define RIGHT_PASSING(y) RIGHT_FOOT(-0.12, y, 0.21, 26)

/// A hand round the rung at a height, and one that is open between two rungs. `raised` aims the elbow.
#define HOLDING(x, y, raised, shrugged) \
    {.swing = (raised), .spread = 22, .twist = 6, .elbow = 70, .shrug = (shrugged), .hunch = 6, .palm = 74, \
     .wrist = -6, .grip = 0.72f, .on_target = 1, .target = POSITION(1.15 * (x), (y) - 0.078, 0.315)}
#define PASSING(x, y) \
    {.swing = 66, .spread = 26, .twist = 6, .elbow = 100, .shrug = 8, .hunch = 2, .palm = 66, \
     .wrist = -14, .grip = -0.1f, .on_target = 1, .target = POSITION(x, y, 0.19)}

/// All four limbs are on the ladder, with the root at the lower foot. The other foot and the hand across from it
/// are a rung higher.
#define LEFT_FOOT_LOW(t, y) \
    {AT(t, y, 0), .pose = {TRUNK(0, (y) + 0.885, -0.13, 8, 10, -14), .pelvis.roll = -4, .chest.roll = 4, .airborne = 1, \
        .knees_out = 16, LEFT_ON(y, 14), RIGHT_ON((y) + 0.3, 0), \
        .arms = {HOLDING(0.18, (y) + 1.8, 120, 16), HOLDING(-0.18, (y) + 1.5, 60, 2)}}}
#define LEFT_FOOT_RISING(t, y) \
    {AT(t, (y) + 0.15, 0), .pose = {TRUNK(-0.035, (y) + 1.05, -0.12, 9, 12, -18), .chest.yaw = -3, .airborne = 1, \
        .knees_out = 16, LEFT_PASSING((y) + 0.37), RIGHT_ON((y) + 0.3, 2), \
        .arms = {HOLDING(0.18, (y) + 1.8, 88, 6), PASSING(-0.21, (y) + 1.78)}}}

static const KeyPose CLIMB[] = {
    LEFT_FOOT_LOW(0, 0),
    LEFT_FOOT_RISING(0.25, 0),
    {AT(0.5, 0.3, 0), .pose = {TRUNK(0, 1.185, -0.13, 8, 10, -14), .pelvis.roll = 4, .chest.roll = -4, .airborne = 1,
        .knees_out = 16, LEFT_ON(0.6, 0), RIGHT_ON(0.3, 14),
        .arms = {HOLDING(0.18, 1.8, 60, 2), HOLDING(-0.18, 2.1, 120, 16)}}},
    {AT(0.75, 0.45, 0), .pose = {TRUNK(0.035, 1.35, -0.12, 9, 12, -18), .chest.yaw = 3, .airborne = 1,
        .knees_out = 16, LEFT_ON(0.6, 2), RIGHT_PASSING(0.67),
        .arms = {PASSING(0.21, 2.08), HOLDING(-0.18, 2.1, 88, 6)}}},
    LEFT_FOOT_LOW(1, 0.6),
};

/// A step to the foot of the ladder, while the hands go up to it; then the right foot takes the first rung.
static const KeyPose MOUNT[] = {
    {AT(0, 0, -0.3), .pose = {TRUNK(0, 0.98, -0.3, 0, 0, 0), LEFT_FOOT(0.13, 0, -0.2, 0), RIGHT_FOOT(-0.13, 0, -0.2, 0)}},
    {AT(0.1, 0, -0.29), .pose = {TRUNK(-0.02, 0.975, -0.29, 1, 2, -4), .arms = {ARM(8, 2, 22), ARM(4, 2, 14)},
        LEFT_FOOT(0.13, 0, -0.2, 8), RIGHT_FOOT(-0.13, 0, -0.2, 0)}},
    {AT(0.28, 0, -0.19), .pose = {TRUNK(-0.035, 0.965, -0.22, 3, 5, -14), .knees_out = 4,
        .arms = {{.swing = 56, .spread = 10, .elbow = 84, .palm = 40}, {.swing = 26, .spread = 8, .elbow = 76, .palm = 40}},
        LEFT_FOOT(0.12, 0.06, 0.08, 6), RIGHT_FOOT(-0.13, 0, -0.2, 4)}},
    {AT(0.5, 0, -0.03), .pose = {TRUNK(0, 0.91, -0.1, 5, 8, -16), .knees_out = 8,
        .arms = {HOLDING(0.18, 1.8, 116, 14), HOLDING(-0.18, 1.5, 56, 2)},
        LEFT_ON(0, 0), RIGHT_FOOT(-0.13, 0, -0.2, 26)}},
    {AT(0.72, 0, 0), .pose = {TRUNK(0.03, 0.9, -0.09, 7, 9, -6), .pelvis.roll = -3, .chest.roll = 3, .knees_out = 16,
        .arms = {HOLDING(0.18, 1.8, 118, 15), HOLDING(-0.18, 1.5, 58, 2)},
        LEFT_ON(0, 0), RIGHT_FOOT(-0.12, 0.27, 0.17, 24)}},
    LEFT_FOOT_LOW(0.95, 0),
};

/// The floor at the top is 1.8 m up. The hands go onto it, the feet climb to them, and the left leg lifts the body.
#define LEFT_PALM(raised) PALM(0.26, 1.8, 0.56, raised, 20, 0, 8)
#define RIGHT_PALM(raised) PALM(-0.25, 1.8, 0.56, raised, 20, 0, 8)
#define ON_TOP(left, left_tip, right, right_tip) LEFT_FOOT(0.13, 1.8, left, left_tip), RIGHT_FOOT(-0.13, 1.8, right, right_tip)

static const KeyPose TOP[] = {
    LEFT_FOOT_LOW(0, 0),
    {AT(0.23, 0.15, 0), .pose = {TRUNK(-0.035, 1.05, -0.12, 9, 12, -14), .airborne = 1, .knees_out = 16,
        LEFT_PASSING(0.37), RIGHT_ON(0.3, 2), .arms = {HOLDING(0.18, 1.8, 88, 6), PASSING(-0.21, 1.66)}}},
    {AT(0.46, 0.3, 0), .pose = {TRUNK(0, 1.185, -0.13, 8, 10, -6), .pelvis.roll = 4, .airborne = 1, .knees_out = 16,
        LEFT_ON(0.6, 0), RIGHT_ON(0.3, 14), .arms = {HOLDING(0.18, 1.8, 60, 2), HOLDING(-0.18, 1.8, 60, 2)}}},
    {AT(0.68, 0.45, 0), .pose = {TRUNK(0.035, 1.35, -0.11, 11, 18, 4), .airborne = 1, .knees_out = 16,
        LEFT_ON(0.6, 2), RIGHT_PASSING(0.67),
        .arms = {PALM(0.25, 1.88, 0.38, 50, 20, 4, 8), HOLDING(-0.18, 1.8, 30, 0)}}},
    {AT(0.9, 0.6, 0), .pose = {TRUNK(0, 1.49, -0.11, 14, 28, 10), .pelvis.roll = -4, .airborne = 1, .knees_out = 18,
        LEFT_ON(0.6, 14), RIGHT_ON(0.9, 0), .arms = {LEFT_PALM(80), HOLDING(-0.18, 1.8, 10, 2)}}},
    {AT(1.12, 0.75, 0), .pose = {TRUNK(-0.035, 1.64, -0.09, 20, 40, 14), .airborne = 1, .knees_out = 18,
        LEFT_PASSING(0.97), RIGHT_ON(0.9, 2), .arms = {LEFT_PALM(72), PALM(-0.24, 1.88, 0.44, 46, 20, 2, 6)}}},
    {AT(1.34, 0.9, 0.01), .pose = {TRUNK(0, 1.78, -0.09, 28, 52, 20), .pelvis.roll = 4, .airborne = 1, .knees_out = 20,
        LEFT_ON(1.2, 0), RIGHT_ON(0.9, 14), .arms = {LEFT_PALM(66), RIGHT_PALM(66)}}},
    {AT(1.56, 1.05, 0.04), .pose = {TRUNK(0.035, 1.93, -0.06, 38, 66, 26), .airborne = 1, .knees_out = 20,
        LEFT_ON(1.2, 2), RIGHT_PASSING(1.27), .arms = {LEFT_PALM(68), RIGHT_PALM(68)}}},
    {AT(1.78, 1.25, 0.1), .pose = {TRUNK(0, 2.07, -0.02, 48, 78, 32), .pelvis.roll = -4, .airborne = 1, .knees_out = 20,
        LEFT_ON(1.2, 14), RIGHT_ON(1.5, 0), .arms = {LEFT_PALM(74), RIGHT_PALM(74)}}},
    {AT(2.03, 1.55, 0.2), .pose = {TRUNK(-0.04, 2.27, 0.08, 62, 94, 44), .pelvis.roll = 6, .airborne = 1, .knees_out = 16,
        LEFT_FOOT(0.13, 1.8, 0.17, 44), RIGHT_ON(1.5, 4), .arms = {LEFT_PALM(84), RIGHT_PALM(84)}}},
    {AT(2.26, 1.8, 0.32), .pose = {TRUNK(0, 2.36, 0.22, 54, 78, 34), .pelvis.roll = 6, .knees_out = 12,
        LEFT_FOOT(0.13, 1.8, 0.62, 0), RIGHT_ON(1.5, 26), .arms = {ARM(66, 22, 24), ARM(72, 14, 18)}}},
    {AT(2.54, 1.8, 0.53), .pose = {TRUNK(0.06, 2.6, 0.46, 30, 42, 18), .knees_out = 6,
        LEFT_FOOT(0.13, 1.8, 0.62, 0), RIGHT_FOOT(-0.12, 1.9, 0.3, 52), .arms = {ARM(34, 12, 36), ARM(20, 12, 28)}}},
    {AT(2.84, 1.8, 0.76), .pose = {TRUNK(0.02, 2.73, 0.73, 9, 13, 6), .chest.yaw = -4, ON_TOP(0.62, 14, 1.05, -6),
        .arms = {ARM(18, 4, 28), ARM(-2, 5, 16)}}},
    {AT(2.94, 1.8, 0.84), .pose = {TRUNK(-0.02, 2.745, 0.82, 6, 8, 4), .chest.yaw = -3, ON_TOP(0.62, 28, 1.05, 0),
        .arms = {ARM(12, 3, 22), ARM(-2, 4, 12)}}},
    {AT(3.1, 1.8, 0.92), .pose = {TRUNK(-0.04, 2.77, 0.91, 2, 3, 1), LEFT_FOOT(0.13, 1.85, 0.86, 16),
        RIGHT_FOOT(-0.13, 1.8, 1.05, 0), .arms = {ARM(4, 2, 12), ARM(1, 2, 8)}}},
    {AT(3.26, 1.8, 0.95), .pose = {TRUNK(-0.02, 2.775, 0.955, 0, -1, -1), ON_TOP(1.05, 0, 1.05, 0),
        .arms = {ARM(1, 0, 4), ARM(3, 0, 4)}}},
    {AT(3.5, 1.8, 0.95), .pose = {TRUNK(0, 2.78, 0.95, 0, 0, 0), ON_TOP(1.05, 0, 1.05, 0)}},
};
// clang-format on

/// Mirroring keeps the stagger of the standing feet, which must be undone while they are on rungs.
static Take mirrored_top(Arena *arena, const Rig *rig)
{
    KeyPose *keys = ARENA_COPY(arena, KeyPose, TOP, COUNT_OF(TOP));
    const float floor = keys[COUNT_OF(TOP) - 1].root.y;
    for (KeyPose *key = keys; key < keys + COUNT_OF(TOP); key++)
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
            if (key->pose.feet[side].ball.y < floor)
                key->pose.feet[side].ball.z +=
                    sole_standing(side).ball.z - sole_standing(side_other(side)).ball.z;
    return keyed_take(arena, rig, &(KeyedClip){keys, COUNT_OF(TOP), .mirrored = true, .fine = true});
}

void catalog_add_ladder(Arena *arena, Starter *starter)
{
    const Rig *rig = starter->rig;
    Take mount = keyed_take(arena, rig, &(KeyedClip){KEY_POSES(MOUNT), .fine = true});
    *ARENA_PUSH(arena, mount.events, mount.event_count) = MOUNT_ALIGN;
    starter_add_for_games(arena, starter, mount, "ladder_mount");
    starter_add_for_games(arena, starter,
                          keyed_take(arena, rig, &(KeyedClip){KEY_POSES(CLIMB), .loops = true, .fine = true}),
                          "ladder_climb");
    starter_add_for_games(arena, starter, keyed_take(arena, rig, &(KeyedClip){KEY_POSES(TOP), .fine = true}),
                          "ladder_top");
    starter_add_for_games(arena, starter, mirrored_top(arena, rig), "ladder_top_mirrored");
}
