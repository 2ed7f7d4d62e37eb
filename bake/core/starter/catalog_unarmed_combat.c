/// Key poses for a punch, and for being struck: four flinches and a death.
#include "core/starter/catalog.h"
#include "core/starter/key_positions.h"

static const TakeNotify PUNCH_HIT = {"hit", 0.32f, 0.1f};
static const TakeNotify DEATH_IMPACT = {"impact", 1.3f, 0};

// clang-format off
/// A fist whose wrist is at a position. `raised`, `out` and `flare` aim the elbow, and `turn` the palm.
#define FIST(x, y, z, raised, out, flare, turn, hunched) \
    {.swing = (raised), .spread = (out), .twist = (flare), .elbow = 90, .shrug = 5, .hunch = (hunched), \
     .palm = (turn), .grip = 1, .on_target = 1, .target = POSITION(x, y, z)}
#define GUARDING(raised, bent) {.swing = (raised), .spread = 4, .twist = -8, .elbow = (bent), .hunch = 6, .grip = 1}

/// A right cross. The fists come up as the body coils, then the rear heel turns out and drives the hips, the
/// chest and the arm in turn.
static const KeyPose PUNCH[] = {
    {0},
    {0.12f, .pose = {.hips = {-0.02f, -0.04f, -0.015f}, .pelvis = {-12, 3, 0}, .chest = {-16, 5, 0}, .head = {-2, 4, 0},
        .arms = {GUARDING(30, 84), FIST(-0.23, 1.17, 0.22, 6, 8, 4, 0, 0)}}},
    {0.22f, .pose = {.hips = {-0.025f, -0.065f, -0.015f}, .pelvis = {-12, 5, 0}, .chest = {-30, 7, 0}, .head = {-4, 7, 0},
        .arms = {GUARDING(56, 86), FIST(-0.19, 1.35, 0.17, 20, 12, 4, 0, -4)}}},
    {0.29f, .pose = {.hips = {0, -0.07f, 0.025f}, .pelvis = {12, 6, 0}, .chest = {-2, 10, -2}, .head = {0, 8, 0},
        .feet[SIDE_RIGHT] = {.yaw = 12, .pitch = 12}, .arms = {GUARDING(44, 106), FIST(-0.14, 1.36, 0.41, 40, 24, 18, 20, 6)}}},
    {0.36f, .pose = {.hips = {0.03f, -0.07f, 0.06f}, .pelvis = {26, 7, 0}, .chest = {36, 13, 2}, .head = {4, 9, -3},
        .feet[SIDE_RIGHT] = {.yaw = 28, .pitch = 26}, .arms = {GUARDING(30, 118), FIST(-0.02, 1.37, 0.8, 80, 30, 50, 20, 16)}}},
    {0.43f, .pose = {.hips = {0.035f, -0.07f, 0.065f}, .pelvis = {27, 7, 0}, .chest = {40, 14, 3}, .head = {5, 9, -3},
        .feet[SIDE_RIGHT] = {.yaw = 30, .pitch = 28}, .arms = {GUARDING(28, 118), FIST(0, 1.36, 0.79, 80, 30, 50, 20, 16)}}},
    {0.6f, .pose = {.hips = {0.015f, -0.055f, 0.03f}, .pelvis = {10, 5, 0}, .chest = {10, 9, 0}, .head = {1, 6, 0},
        .feet[SIDE_RIGHT] = {.yaw = 10, .pitch = 10}, .arms = {GUARDING(30, 100), FIST(-0.14, 1.31, 0.35, 30, 12, 10, 5, 6)}}},
    {0.78f, .pose = {.hips = {0, -0.025f, 0.005f}, .pelvis = {0, 2, 0}, .chest = {-2, 4, 0}, .head.pitch = 2,
        BOTH_ARMS(.swing = 10, .spread = 3, .elbow = 48, .grip = 0.7f)}},
    {.time = 1.05f},
};

// In a flinch the chest is knocked away from the blow. The head and the arms are left behind, then whip after it.
// The elbows hardly bend, since that would swing a held weapon into the face.
static const KeyPose FLINCH_FRONT[] = {
    {0},
    {0.05f, .pose = {.chest = {-5, -15, 0}, .head.pitch = 9, BOTH_ARMS(.swing = 2, .elbow = 2, .shrug = 4, .hunch = 9)}},
    {0.12f, .pose = {.chest = {-8, -19, 0}, .head = {-3, -17, 0},
                     BOTH_ARMS(.swing = -3, .spread = 10, .elbow = 8, .shrug = 9, .hunch = 11)}},
    {0.22f, .pose = {.chest = {-5, -9, 0}, .head = {-5, -15, 0},
                     BOTH_ARMS(.swing = -4, .spread = 9, .elbow = 7, .shrug = 5, .hunch = 5)}},
    {0.36f, .pose = {.chest = {-1, 1.5f, 0}, .head.pitch = 2, BOTH_ARMS(.swing = -2, .spread = 2, .elbow = 2, .shrug = 1)}},
    {.time = 0.5f},
};

static const KeyPose FLINCH_BACK[] = {
    {0},
    {0.05f, .pose = {.chest = {4, 15, 0}, .head.pitch = -13, BOTH_ARMS(.swing = -3, .elbow = 1, .shrug = 5, .hunch = -10)}},
    {0.12f, .pose = {.chest = {7, 22, 0}, .head = {2, 14, 0},
                     BOTH_ARMS(.swing = -2, .spread = 12, .elbow = 6, .shrug = 10, .hunch = -8)}},
    {0.22f, .pose = {.chest = {4, 12, 0}, .head = {4, 20, 0},
                     BOTH_ARMS(.swing = 14, .spread = 9, .elbow = 6, .shrug = 5, .hunch = 2)}},
    {0.36f, .pose = {.chest = {1, 0.5f, 0}, .head.pitch = 3, BOTH_ARMS(.swing = 5, .spread = 2, .elbow = 2, .shrug = 1)}},
    {.time = 0.5f},
};

static const KeyPose FLINCH_LEFT[] = {
    {0},
    {0.05f, .pose = {.chest = {-6, 2, 14}, .head.roll = -8,
                     .arms = {{.spread = -2, .elbow = 3, .shrug = 7}, {.spread = 12, .elbow = 1}}}},
    {0.12f, .pose = {.chest = {-11, 4, 19}, .head = {-6, 3, 18},
                     .arms = {{.swing = 8, .spread = 3, .elbow = 10, .shrug = 11}, {.spread = 24, .elbow = 5}}}},
    {0.22f, .pose = {.chest = {-7, 3, 10}, .head = {-8, 4, 18},
                     .arms = {{.swing = 7, .elbow = 8, .shrug = 6}, {.spread = 22, .elbow = 5}}}},
    {0.36f, .pose = {.chest = {-1, 1, -0.5f}, .head = {-2, 1, 1},
                     .arms = {{.swing = 2, .spread = 1, .elbow = 2, .shrug = 1}, {.spread = 5, .elbow = 2}}}},
    {.time = 0.5f},
};

/// A limp arm.
#define LIMP(raised, out, turned, bent) {.swing = (raised), .spread = (out), .twist = (turned), .elbow = (bent)}
/// Opens a key whose root stays under the hips.
#define FALLING(time, x, y, z) (float)(time), .root = POSITION(0, 0, z), .pose.hips = POSITION(x, y, z)
/// Each foot's offset, yaw and pitch.
#define LEFT(x, y, z, yaw, pitch) .pose.feet[SIDE_LEFT] = {POSITION(x, y, z), yaw, pitch}
#define RIGHT(x, y, z, yaw, pitch) .pose.feet[SIDE_RIGHT] = {POSITION(x, y, z), yaw, pitch}

/// Knocked back a step, the body sags, drops onto its seat and rolls down onto its back. The head, the arms and
/// the legs come to rest after it.
static const KeyPose DEATH[] = {
    {0},
    {FALLING(0.08, 0, -0.005, -0.04), .pose.pelvis.pitch = -3, .pose.chest = {-5, -17, 0}, .pose.head.pitch = 9,
        .pose.arms = {LIMP(8, 6, 0, 18), LIMP(6, 8, 0, 14)}},
    {FALLING(0.22, 0.02, -0.035, -0.14), .pose.pelvis = {-6, -7, 0}, .pose.chest = {-12, -21, 0}, .pose.head = {-5, -28, 0},
        LEFT(0, 0, 0, 0, -4), RIGHT(-0.03, 0.06, -0.18, -4, 16),
        .pose.arms = {LIMP(22, 20, 0, 48), LIMP(14, 28, -10, 34)}},
    {FALLING(0.4, -0.01, -0.1, -0.26), .pose.pelvis = {-12, 0, 0}, .pose.chest = {-14, 0, 2}, .pose.head = {-10, -8, 4},
        LEFT(0, 0, 0, 0, -6), RIGHT(-0.06, 0, -0.4, -10, 0),
        .pose.arms = {LIMP(20, 10, 40, 92), LIMP(8, 22, -10, 30)}},
    {FALLING(0.66, -0.03, -0.25, -0.32), .pose.pelvis = {-10, 8, 0}, .pose.chest = {-8, 24, 5}, .pose.head = {-6, 32, 8},
        .pose.knees_out = 6, LEFT(0, 0, 0, 0, 0), RIGHT(-0.06, 0, -0.4, -10, 8),
        .pose.arms = {LIMP(30, 8, 40, 84), LIMP(22, 14, -10, 22)}},
    {FALLING(0.88, -0.03, -0.54, -0.5), .pose.pelvis = {-6, -6, 0}, .pose.chest = {-2, 24, 4}, .pose.head = {0, 40, 6},
        .pose.knees_out = 12, LEFT(0, 0, 0, 0, -4), RIGHT(-0.06, 0, -0.4, -10, 8),
        .pose.arms = {LIMP(44, 20, 10, 50), LIMP(44, 26, -14, 34)}},
    {FALLING(1.04, -0.03, -0.835, -0.73), .pose.pelvis = {-3, -36, 0}, .pose.chest = {2, -2, 2}, .pose.head = {0, 24, 2},
        .pose.knees_out = 16, LEFT(0, 0, 0, 0, -30), RIGHT(-0.08, 0.03, -0.3, -10, -10),
        .pose.arms = {LIMP(50, 30, -10, 40), LIMP(52, 36, -20, 36)}},
    {FALLING(1.18, -0.03, -0.845, -0.8), .pose.pelvis = {0, -68, 0}, .pose.chest = {2, -48, 0}, .pose.head.pitch = -12,
        .pose.knees_out = 16, LEFT(0.02, 0.06, 0, 2, -46), RIGHT(-0.12, 0.1, -0.2, -10, -34),
        .pose.arms = {LIMP(36, 40, -24, 40), LIMP(40, 46, -34, 36)}},
    {FALLING(1.3, -0.03, -0.85, -0.83), .pose.pelvis.pitch = -88, .pose.chest.pitch = -89, .pose.head.pitch = -62,
        .pose.knees_out = 16, LEFT(0.05, 0.14, 0.02, 4, -58), RIGHT(-0.16, 0.14, -0.14, -12, -44),
        .pose.arms = {LIMP(16, 42, -44, 36), LIMP(20, 50, -56, 36)}},
    {FALLING(1.4, -0.03, -0.85, -0.84), .pose.pelvis.pitch = -87, .pose.chest.pitch = -85, .pose.head.pitch = -88,
        .pose.knees_out = 18, LEFT(0.07, 0.07, 0.04, 6, -60), RIGHT(-0.19, 0.07, -0.12, -14, -40),
        .pose.arms = {LIMP(-8, 38, -70, 26), LIMP(-8, 50, -80, 30)}},
    {FALLING(1.54, -0.03, -0.852, -0.84), .pose.pelvis.pitch = -88, .pose.chest.pitch = -91, .pose.head = {30, -86, -32},
        .pose.knees_out = 24, LEFT(0.09, 0.01, 0.05, 8, -60), RIGHT(-0.21, 0.01, -0.04, -16, -42),
        .pose.arms = {LIMP(-12, 36, -98, 20), LIMP(-12, 50, -108, 26)}},
    {FALLING(2, -0.03, -0.852, -0.84), .pose.pelvis.pitch = -88, .pose.chest.pitch = -91, .pose.head = {90, -52, -98},
        .pose.knees_out = 40, LEFT(0.13, 0.01, 0.1, 26, -56), RIGHT(-0.25, 0.01, 0.135, -26, -52),
        .pose.arms = {LIMP(-12, 36, -104, 18), LIMP(-12, 50, -114, 24)}},
    {FALLING(2.2, -0.03, -0.852, -0.84), .pose.pelvis.pitch = -88, .pose.chest.pitch = -91, .pose.head = {90, -52, -98},
        .pose.knees_out = 40, LEFT(0.13, 0.01, 0.1, 26, -56), RIGHT(-0.25, 0.01, 0.135, -26, -52),
        .pose.arms = {LIMP(-12, 36, -104, 18), LIMP(-12, 50, -114, 24)}},
};
// clang-format on

static void add_with_event(Arena *arena, Starter *starter, KeyedClip clip, TakeNotify event, const char *name)
{
    clip.fine = true;
    Take take = keyed_take(arena, starter->rig, &clip);
    *ARENA_PUSH(arena, take.events, take.event_count) = event;
    starter_add_montage(arena, starter, take, name);
}

static void add_flinch(Arena *arena, Starter *starter, KeyedClip clip, const char *name)
{
    clip.brisk = true;
    Take take = keyed_take(arena, starter->rig, &clip);
    take.reference = (TakeReference){.is_additive = true, .in_mesh_space = true};
    starter_add_montage(arena, starter, take, name);
}

void catalog_add_unarmed_combat(Arena *arena, Starter *starter)
{
    add_with_event(arena, starter, (KeyedClip){KEY_POSES(PUNCH)}, PUNCH_HIT, "punch");
    add_flinch(arena, starter, (KeyedClip){KEY_POSES(FLINCH_FRONT)}, "flinch.front");
    add_flinch(arena, starter, (KeyedClip){KEY_POSES(FLINCH_BACK)}, "flinch.back");
    add_flinch(arena, starter, (KeyedClip){KEY_POSES(FLINCH_LEFT)}, "flinch.left");
    add_flinch(arena, starter, (KeyedClip){KEY_POSES(FLINCH_LEFT), .mirrored = true}, "flinch.right");
    add_with_event(arena, starter, (KeyedClip){KEY_POSES(DEATH)}, DEATH_IMPACT, "death");
}
