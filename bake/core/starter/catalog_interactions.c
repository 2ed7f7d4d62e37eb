/// Key poses for a bench, a lever and a handshake. The origin is where the root is once it has lined up.
#include "core/starter/catalog.h"
#include "core/starter/key_positions.h"
#include "pack/action_notifies.h"

// clang-format off
/// Opens a key of a body that may be turned: its time, and the root's place and yaw.
#define TURNED(time, x, z, yaw) (float)(time), .root = POSITION(x, 0, z), .root_yaw = (yaw)
#define YAWS(of_pelvis, of_chest, of_head) .pelvis.yaw = (of_pelvis), .chest.yaw = (of_chest), .head.yaw = (of_head)
#define AT_EASE(time, z) {AT(time, 0, z), .pose = {TRUNK(0, 0.98, z, 0, 0, 0)}}

// The seat is 0.45 m high. Its front edge is 0.35 m behind the root, so that the capsule is clear of it.

/// The hands lie on the thighs, with the wrists at a height and a distance ahead.
#define ON_THIGH(x, y, z) \
    {.swing = 4, .spread = 12, .twist = 14, .elbow = 60, .hunch = 4, .palm = 66, .wrist = -14, .grip = -0.2f, \
     .on_target = 1, .target = POSITION(x, y, z)}
#define ON_THIGHS(y, z) .arms = {ON_THIGH(0.165, y, z), ON_THIGH(-0.165, y, z)}

#define SEATED(time) \
    {AT(time, 0, 0), .pose = {TRUNK(0, 0.585, -0.51, -12, 5, 2), .knees_out = 4, ON_THIGHS(0.65, -0.29)}}

/// From `t`, the trunk bows to keep the weight over the feet while the seat goes back and down.
#define LOWERING(t) \
    {AT(t, 0, 0), .pose = {TRUNK(0, 0.92, -0.17, 12, 18, 14), .knees_out = 2, BOTH_ARMS(.swing = 16, .spread = 4, .elbow = 18, .palm = 20)}}, \
    {AT((t) + 0.3, 0, 0), .pose = {TRUNK(0, 0.74, -0.36, 26, 42, 20), .knees_out = 4, ON_THIGHS(0.69, -0.11)}}, \
    {AT((t) + 0.6, 0, 0), .pose = {TRUNK(0, 0.595, -0.495, 12, 36, 14), .knees_out = 4, ON_THIGHS(0.645, -0.22)}}, \
    {AT((t) + 0.95, 0, 0), .pose = {TRUNK(0, 0.585, -0.51, -10, 8, 5), .knees_out = 4, ON_THIGHS(0.65, -0.28)}}, \
    SEATED((t) + 1.25)

/// Each foot feels its way back to the bench, with a glance at it.
static const KeyPose SIT_DOWN[] = {
    AT_EASE(0, 0.1),
    {AT(0.22, 0, 0.08), .pose = {TRUNK(-0.035, 0.97, 0.07, 2, 3, 10), YAWS(3, 6, 20), BOTH_ARMS(.elbow = 4)}},
    {AT(0.58, 0, 0.02), .pose = {TRUNK(0.03, 0.968, -0.06, 5, 8, 16), YAWS(2, 6, 22), BOTH_ARMS(.swing = 5, .elbow = 10)}},
    LOWERING(0.85),
};
static const Step SIT_DOWN_STEPS[] = {{SIDE_LEFT, 0.12f, 0.42f, 0.01f, -0.11f, 0}, {SIDE_RIGHT, 0.48f, 0.78f, -0.01f, -0.11f, 0}};

/// Along the bench, with it on the right; the head leads a turn to the left.
static const KeyPose TURN_AND_SIT[] = {
    {TURNED(0, 0.55, 0.1, -90), .pose = {TRUNK(0.55, 0.98, 0.1, 0, 0, 0), YAWS(-90, -90, -90)}},
    {TURNED(0.25, 0.48, 0.1, -88), .pose = {TRUNK(0.5, 0.964, 0.07, 2, 4, 12), YAWS(-90, -90, -104),
        .arms = {ARM(-4, 1, 6), ARM(6, 1, 10)}}},
    {TURNED(0.55, 0.31, 0.08, -70), .pose = {TRUNK(0.33, 0.95, 0.07, 3, 5, 14), YAWS(-74, -66, -72),
        .arms = {ARM(-8, 3, 8), ARM(14, 2, 18)}}},
    {TURNED(0.85, 0.1, 0.04, -38), .pose = {TRUNK(0.12, 0.97, 0.04, 3, 5, 12), YAWS(-42, -34, -24),
        .arms = {ARM(4, 4, 12), ARM(2, 4, 12)}}},
    {TURNED(1.2, 0.01, 0.01, -8), .pose = {TRUNK(-0.03, 0.955, -0.06, 5, 8, 12), YAWS(-10, -6, -2),
        BOTH_ARMS(.swing = 6, .spread = 3, .elbow = 12)}},
    LOWERING(1.5),
};
static const Step TURN_AND_SIT_STEPS[] = {
    {SIDE_LEFT, 0.14f, 0.55f, 0.14f, 0.04f, -48},
    {SIDE_RIGHT, 0.63f, 1.05f, -0.01f, -0.11f, 0},
    {SIDE_LEFT, 1.12f, 1.44f, 0.01f, -0.11f, 0},
};

/// Two breaths, and a look to each side.
static const KeyPose SIT_IDLE[] = {
    SEATED(0),
    {AT(1.4, 0, 0), .pose = {TRUNK(0, 0.585, -0.51, -11, 3, 0), YAWS(0, 1, 9), .knees_out = 4, ON_THIGHS(0.65, -0.29)}},
    {AT(3, 0, 0), .pose = {TRUNK(0, 0.585, -0.51, -12, 5.5f, 3), YAWS(0, 1, 7), .knees_out = 5, ON_THIGHS(0.65, -0.29)}},
    {AT(4.4, 0, 0), .pose = {TRUNK(0, 0.585, -0.51, -11, 3, 1), YAWS(0, -1, -6), .knees_out = 5, ON_THIGHS(0.65, -0.29)}},
    SEATED(6),
};

/// The trunk swings over the feet, the hands press on the thighs, and two short steps leave the bench.
static const KeyPose STAND_UP[] = {
    SEATED(0),
    {AT(0.38, 0, 0), .pose = {TRUNK(0, 0.592, -0.49, 14, 40, 14), .knees_out = 4, ON_THIGHS(0.645, -0.2)}},
    {AT(0.62, 0, 0), .pose = {TRUNK(0, 0.7, -0.35, 30, 48, 16), .knees_out = 4, ON_THIGHS(0.66, -0.09)}},
    {AT(0.95, 0, 0.02), .pose = {TRUNK(-0.025, 0.925, -0.11, 12, 18, 6), .knees_out = 2,
        BOTH_ARMS(.swing = 10, .spread = 4, .elbow = 20, .palm = 16)}},
    {AT(1.3, 0, 0.12), .pose = {TRUNK(0, 0.965, 0.08, 3, 4, 1), YAWS(-3, 3, 0), .arms = {ARM(-6, 1, 6), ARM(10, 1, 14)}}},
    {AT(1.58, 0, 0.23), .pose = {TRUNK(0.035, 0.975, 0.22, 0, 0, 0), BOTH_ARMS(.swing = 2, .elbow = 5)}},
    AT_EASE(2, 0.25),
};
static const Step STAND_UP_STEPS[] = {
    // The feet are under the knees before the clip begins.
    {SIDE_LEFT, -2, -1, 0.01f, -0.11f, 0}, {SIDE_RIGHT, -2, -1, -0.01f, -0.11f, 0},
    {SIDE_LEFT, 0.92f, 1.3f, 0, 0.25f, 0}, {SIDE_RIGHT, 1.38f, 1.74f, 0, 0.25f, 0},
};

/// The right hand, from above, round a level handle at (-0.2, y, z), with the wrist so far above it.
#define ON_HANDLE(y, z, above, raised, cocked, closed) \
    {.swing = (raised), .spread = 16, .twist = 10, .elbow = 60, .shrug = 3, .hunch = 8, .palm = 76, .wrist = (cocked), \
     .grip = (closed), .on_target = 1, .target = POSITION(-0.238, (y) + (above), (z) - 0.085)}

/// The handle swings toward the body as it comes down. It resists at first, so the trunk's weight goes onto it.
static const KeyPose PULL_LEVER[] = {
    AT_EASE(0, -0.4),
    {AT(0.22, 0, -0.35), .pose = {TRUNK(-0.03, 0.97, -0.36, 2, 3, 6), .arms = {ARM(-3, 1, 5), ARM(6, 2, 20)}}},
    {AT(0.52, 0, -0.16), .pose = {TRUNK(0, 0.962, -0.18, 3, 5, 12), YAWS(-3, 4, -6),
        .arms = {ARM(-8, 2, 8), {.swing = 24, .spread = 8, .elbow = 78, .palm = 50, .wrist = -12, .grip = -0.3f}}}},
    {AT(0.85, 0, 0), .pose = {TRUNK(0.025, 0.972, -0.01, 2, 4, 14), YAWS(3, 10, -8),
        .arms = {ARM(-2, 2, 10), ON_HANDLE(1.31, 0.49, -0.02, 46, -14, -0.2f)}}},
    {AT(1.02, 0, 0), .pose = {TRUNK(0.01, 0.975, 0, 1, 2, 14), YAWS(3, 10, -8),
        .arms = {ARM(0, 3, 12), ON_HANDLE(1.3, 0.5, -0.02, 46, -8, 0.8f)}}},
    {AT(1.28, 0, 0), .pose = {TRUNK(-0.005, 0.968, -0.035, 6, 9, 20), YAWS(0, 3, -8), .chest.roll = 2,
        .arms = {ARM(6, 7, 20), ON_HANDLE(1.17, 0.44, 0.01, 24, -6, 0.8f)}}},
    {AT(1.45, 0, 0), .pose = {TRUNK(-0.01, 0.95, -0.06, 12, 22, 26), YAWS(0, 6, -8), .chest.roll = 5,
        .arms = {ARM(12, 10, 26), ON_HANDLE(1, 0.5, 0.038, 34, -12, 0.8f)}}},
    {AT(1.65, 0, 0), .pose = {TRUNK(-0.01, 0.953, -0.055, 11, 21, 24), YAWS(0, 6, -8), .chest.roll = 4,
        .arms = {ARM(12, 8, 22), ON_HANDLE(1, 0.5, 0.038, 34, -12, 0.7f)}}},
    {AT(1.95, 0, 0), .pose = {TRUNK(0, 0.968, -0.015, 3, 6, 8), YAWS(0, 1, -3),
        .arms = {ARM(3, 2, 8), {.swing = 8, .spread = 5, .elbow = 44, .palm = 36}}}},
    AT_EASE(2.4, 0),
};
static const Step STEP_IN[] = {{SIDE_LEFT, 0.12f, 0.5f, 0, 0, 0}, {SIDE_RIGHT, 0.57f, 0.92f, 0, 0, 0}};

/// The right hand, thumb up, with its palm on the middle line 0.45 m ahead, where the other person's meets it.
#define SHAKING(y, closed) \
    {.swing = 24, .spread = 2, .twist = 14, .elbow = 56, .hunch = 8, .palm = -6, .wrist = -12, .grip = (closed), \
     .on_target = 1, .target = POSITION(-0.048, y, 0.375)}
#define SHAKE(time, y, closed, nod) \
    {AT(time, 0, 0), .pose = {TRUNK(0.005, 0.972, 0, 3, 7, nod), YAWS(4, 11, 0), .arms = {ARM(2, 2, 10), SHAKING(y, closed)}}}

static const KeyPose HANDSHAKE[] = {
    AT_EASE(0, -0.35),
    {AT(0.22, 0, -0.31), .pose = {TRUNK(-0.03, 0.972, -0.32, 1, 2, 0), .arms = {ARM(-2, 1, 4), ARM(2, 1, 14)}}},
    {AT(0.52, 0, -0.15), .pose = {TRUNK(0, 0.965, -0.16, 2, 4, 6), YAWS(-2, 4, 0),
        .arms = {ARM(-6, 2, 8), {.swing = 10, .twist = 4, .elbow = 62, .palm = -6, .grip = -0.6f}}}},
    SHAKE(0.9, 1.07, -0.6f, 8),
    SHAKE(1.05, 1.075, 0.4f, 3),
    SHAKE(1.2, 1.11, 0.42f, 1),
    SHAKE(1.37, 1.03, 0.42f, 8),
    SHAKE(1.54, 1.1, 0.42f, 5),
    SHAKE(1.71, 1.04, 0.42f, 2),
    SHAKE(1.9, 1.07, 0.36f, 1),
    SHAKE(2.04, 1.065, -0.4f, 1),
    {AT(2.35, 0, 0), .pose = {TRUNK(0, 0.977, -0.005, 1, 2, 0), YAWS(1, 3, 0),
        .arms = {ARM(1, 1, 4), {.swing = 4, .spread = 2, .elbow = 36, .grip = -0.1f}}}},
    AT_EASE(2.8, 0),
};

typedef struct Interaction {
    const char *role;
    const char *mirrored_role; ///< Or NULL.
    KeyedClip clip;
    TakeNotify notifies[2];
} Interaction;

#define STEPS(table) .steps = {(table), COUNT_OF(table)}

static const Interaction INTERACTIONS[] = {
    {"sit_down", NULL, {KEY_POSES(SIT_DOWN), STEPS(SIT_DOWN_STEPS)}, {{ALIGN_WINDOW, 0, 0.85f}}},
    {"sit_down_left", "sit_down_right", {KEY_POSES(TURN_AND_SIT), STEPS(TURN_AND_SIT_STEPS)}, {{ALIGN_WINDOW, 0, 1.5f}}},
    {"sit_idle", NULL, {KEY_POSES(SIT_IDLE), .steps = {STAND_UP_STEPS, 2}, .loops = true}, {{0}}},
    {"stand_up", NULL, {KEY_POSES(STAND_UP), STEPS(STAND_UP_STEPS)}, {{0}}},
    {"pull_lever", "pull_lever_left", {KEY_POSES(PULL_LEVER), STEPS(STEP_IN)}, {{ALIGN_WINDOW, 0, 0.85f}, {"pull", 1.45f, 0}}},
    {"handshake", NULL, {KEY_POSES(HANDSHAKE), STEPS(STEP_IN)}, {{ALIGN_WINDOW, 0, 0.9f}, {"clasp", 1, 0}}},
};
// clang-format on

static void add(Arena *arena, Starter *starter, const Interaction *interaction, bool mirrored)
{
    KeyedClip clip = interaction->clip;
    clip.mirrored = mirrored;
    Take take = keyed_take(arena, starter->rig, &clip);
    for (int i = 0; i < COUNT_OF(interaction->notifies) && interaction->notifies[i].name; i++)
        *ARENA_PUSH(arena, take.events, take.event_count) = interaction->notifies[i];
    starter_add_for_games(arena, starter, take, mirrored ? interaction->mirrored_role : interaction->role);
}

void catalog_add_interactions(Arena *arena, Starter *starter)
{
    for (int i = 0; i < COUNT_OF(INTERACTIONS); i++) {
        add(arena, starter, &INTERACTIONS[i], false);
        if (INTERACTIONS[i].mirrored_role)
            add(arena, starter, &INTERACTIONS[i], true);
    }
}
