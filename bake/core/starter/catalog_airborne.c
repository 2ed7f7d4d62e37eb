/// Key poses for jumping, falling and landing. The capsule does the rising and falling, so these do none.
#include "core/starter/catalog.h"
#include "core/starter/keyed.h"

// clang-format off
/// The top of a jump, with the right knee leading. The jumps end on it, and the fall comes from it.
#define TUCKED \
    .airborne = 1, .hips = {0, -0.02f, -0.02f}, .pelvis = {3, 2, 0}, .chest = {-4, 11, 0}, \
    .head.pitch = 8, \
    .feet = {{{-0.01f, 0.17f, -0.17f}, 0, 42}, {{0.01f, 0.27f, 0.13f}, 0, 20}}, \
    .arms = {{.swing = 38, .spread = 26, .elbow = 48}, {.swing = 2, .spread = 34, .elbow = 42}}

#define FALLING \
    .airborne = 1, .hips = {0, -0.02f, -0.02f}, .pelvis = {2, 3, 0}, .chest = {-2, 9, 0}, \
    .head.pitch = 16, \
    .feet = {{{0.01f, 0.03f, -0.06f}, 0, 28}, {{-0.01f, 0.08f, 0.09f}, 0, 16}}, \
    .arms = {{.swing = 28, .spread = 42, .twist = -12, .elbow = 36, .grip = -0.4f}, \
             {.swing = 14, .spread = 48, .twist = -12, .elbow = 32, .grip = -0.4f}}

#define TOUCHING_DOWN \
    .hips = {0, 0.02f, -0.03f}, .pelvis.pitch = 6, .chest.pitch = 11, .head.pitch = 14, \
    .feet = {{.pitch = 22}, {.pitch = 18}}, BOTH_ARMS(.swing = 24, .spread = 32, .elbow = 30, \
                                                      .grip = -0.3f)

/// The legs load with the arms back, and then drive until the body is one line. The flight modifier keeps the
/// feet on the floor meanwhile, although the capsule has left it.
static const KeyPose STANDING_JUMP[] = {
    {0, .pose = {.hips = {0, -0.09f, -0.04f}, .pelvis.pitch = 12, .chest.pitch = 20, .head.pitch = 8,
                 BOTH_ARMS(.swing = -24, .spread = 8, .elbow = 16, .grip = 0.4f)}},
    {0.09f, .pose = {.hips = {0, -0.2f, -0.08f}, .pelvis.pitch = 22, .chest.pitch = 34, .head.pitch = 4,
                     .feet = {{.pitch = 6}, {.pitch = 6}},
                     BOTH_ARMS(.swing = 10, .spread = 8, .elbow = 30, .grip = 0.4f)}},
    {0.2f, .pose = {.airborne = 0.5f, .hips = {0, 0.07f, 0.02f}, .chest.pitch = 0, .head.pitch = -8,
                    .feet = {{.pitch = 46}, {.pitch = 46}},
                    .arms = {{.swing = 76, .spread = 14, .elbow = 56, .shrug = 10, .grip = 0.4f},
                             {.swing = 58, .spread = 18, .elbow = 62, .shrug = 9, .grip = 0.4f}}}},
    {0.27f, .pose = {.airborne = 1, .hips = {0, 0.05f, 0.01f}, .pelvis.pitch = -2, .chest.pitch = -1,
                     .head.pitch = -4,
                     .feet = {{{-0.01f, -0.01f, -0.1f}, 0, 56}, {{0.01f, 0.03f, 0}, 0, 46}},
                     .arms = {{.swing = 72, .spread = 20, .elbow = 52, .shrug = 8, .grip = 0.2f},
                              {.swing = 44, .spread = 26, .elbow = 54, .shrug = 7, .grip = 0.2f}}}},
    {0.4f, .pose = {TUCKED}},
};

/// Takes off from the left foot, as the next does.
static const KeyPose WALKING_JUMP[] = {
    {0, .pose = {.hips.y = -0.09f, .pelvis = {3, 9, 0}, .chest = {-3, 16, 0}, .head.pitch = 6,
                 .feet = {{{-0.05f, 0, -0.06f}, -3, 8}, {{0.04f, 0.08f, -0.12f}, 3, 30}},
                 .arms = {{.swing = -4, .elbow = 30, .grip = 0.4f},
                          {.swing = -16, .spread = 6, .elbow = 26, .grip = 0.4f}}}},
    {0.08f, .pose = {.hips.y = -0.16f, .pelvis = {3, 13, 0}, .chest = {-5, 22, 0}, .head.pitch = 2,
                     .feet = {{{-0.05f, 0, -0.15f}, -3, 18}, {{0.04f, 0.12f, 0.04f}, 3, 22}},
                     .arms = {{.swing = 24, .elbow = 44, .grip = 0.4f},
                              {.swing = -20, .spread = 10, .elbow = 30, .grip = 0.4f}}}},
    {0.21f, .pose = {.airborne = 1, .hips.y = 0.03f, .pelvis = {6, 0, -2}, .chest = {-9, 4, 0}, .head.pitch = -4,
                     .feet = {{{-0.04f, -0.03f, -0.36f}, -3, 62}, {{0.03f, 0.33f, 0.22f}, 3, 18}},
                     .arms = {{.swing = 50, .spread = 10, .elbow = 70, .shrug = 7, .grip = 0.5f},
                              {.swing = -26, .spread = 22, .elbow = 44, .shrug = 4, .grip = 0.4f}}}},
    {0.4f, .pose = {TUCKED}},
};

static const KeyPose RUNNING_JUMP[] = {
    {0, .pose = {.hips.y = -0.16f, .pelvis = {3, 14, 0}, .chest = {-6, 24, 0}, .head.pitch = 4,
                 .feet = {{{-0.06f, 0, -0.3f}, -3, 30}, {{0.04f, 0.22f, 0.02f}, 3, 36}},
                 .arms = {{.swing = 22, .twist = 14, .elbow = 78, .grip = 0.6f},
                          {.swing = -30, .spread = 8, .elbow = 58, .grip = 0.6f}}}},
    {0.15f, .pose = {.airborne = 1, .pelvis = {9, 7, -2}, .chest = {-14, 8, 0}, .head.pitch = -3,
                     .feet = {{{-0.04f, 0.14f, -0.62f}, -3, 82}, {{0.03f, 0.4f, 0.36f}, 3, 8}},
                     .arms = {{.swing = 58, .spread = 8, .twist = 12, .elbow = 76, .shrug = 7, .grip = 0.6f},
                              {.swing = -48, .spread = 22, .elbow = 50, .shrug = 4, .grip = 0.5f}}}},
    {0.4f, .pose = {.airborne = 1, .hips.y = -0.02f, .pelvis = {7, 5, 0}, .chest = {-10, 12, 0},
                    .head.pitch = 6,
                    .feet = {{{-0.03f, 0.33f, -0.48f}, -3, 84}, {{0.02f, 0.26f, 0.42f}, 3, -2}},
                    .arms = {{.swing = 46, .spread = 22, .elbow = 54, .grip = 0.2f},
                             {.swing = -26, .spread = 36, .elbow = 40, .grip = 0.2f}}}},
};

static const KeyPose RISE[] = {{0, .pose = {TUCKED}}, {0.5f, .pose = {TUCKED}}};
static const KeyPose APPROACH[] = {{0, .pose = {FALLING}}, {0.25f, .pose = {TOUCHING_DOWN}}};
static const KeyPose APEX[] = {{0, .pose = {TUCKED}}, {0.4f, .pose = {FALLING}}};

static const KeyPose FALL[] = {
    {0, .pose = {FALLING}},
    {0.6f, .pose = {.airborne = 1, .hips = {0, -0.02f, -0.02f}, .pelvis = {-1, 2, 1}, .chest = {2, 7, -2},
                    .head.pitch = 19,
                    .feet = {{{0.02f, 0.08f, 0.02f}, 0, 20}, {{-0.02f, 0.04f, 0.01f}, 0, 25}},
                    .arms = {{.swing = 16, .spread = 54, .twist = -22, .elbow = 30, .shrug = 5,
                              .grip = -0.6f},
                             {.swing = 28, .spread = 44, .twist = -18, .elbow = 42, .shrug = 4,
                              .grip = -0.5f}}}},
    {1.2f, .pose = {FALLING}},
};

/// The arms wheel and the legs pedal.
#define FLAIL_UP {.swing = 70, .spread = 62, .twist = -30, .elbow = 45, .shrug = 14, .grip = -0.8f}
#define FLAIL_FRONT {.swing = 75, .spread = 22, .elbow = 22, .shrug = 6, .hunch = 10, .grip = -0.6f}
#define FLAIL_DOWN {.swing = -8, .spread = 36, .twist = 10, .elbow = 26, .grip = -0.3f}
#define FLAIL_BACK {.swing = -20, .spread = 68, .twist = -20, .elbow = 62, .shrug = 10, .hunch = -8, \
                    .grip = -0.5f}
#define FLAIL_START .airborne = 1, .pelvis = {-6, 2, 3}, .chest = {8, 10, 5}, .head.pitch = 22, \
    .arms = {FLAIL_UP, FLAIL_DOWN}, \
                    .feet = {{{0.02f, 0.16f, 0.32f}, 0, 2}, {{-0.02f, 0.22f, -0.34f}, 0, 66}}
static const KeyPose FLAIL[] = {
    {0, .pose = {FLAIL_START}},
    {0.25f, .pose = {.airborne = 1, .chest = {-7, 14, 0}, .head = {-4, 26, 0},
                     .arms = {FLAIL_FRONT, FLAIL_BACK},
                     .feet = {{{0.03f, 0.02f, 0}, 0, 30}, {{-0.02f, 0.38f, 0.04f}, 0, 38}}}},
    {0.5f, .pose = {.airborne = 1, .pelvis = {6, 2, -3}, .chest = {-8, 10, -5}, .head.pitch = 22,
                    .arms = {FLAIL_DOWN, FLAIL_UP},
                    .feet = {{{0.02f, 0.22f, -0.34f}, 0, 66}, {{-0.02f, 0.16f, 0.32f}, 0, 2}}}},
    {0.75f, .pose = {.airborne = 1, .chest = {7, 14, 0}, .head = {4, 26, 0},
                     .arms = {FLAIL_BACK, FLAIL_FRONT},
                     .feet = {{{0.02f, 0.38f, 0.04f}, 0, 38}, {{-0.03f, 0.02f, 0}, 0, 30}}}},
    {1, .pose = {FLAIL_START}},
};

static const KeyPose LIGHT_LANDING[] = {
    {0, .pose = {TOUCHING_DOWN}},
    {0.08f, .pose = {.hips = {0, -0.12f, -0.06f}, .pelvis.pitch = 13, .chest.pitch = 19, .head.pitch = 15,
                     BOTH_ARMS(.swing = 24, .spread = 22, .elbow = 26)}},
    {0.2f, .pose = {.hips = {0.005f, -0.2f, -0.09f}, .pelvis.pitch = 20, .chest = {3, 31, 0},
                    .head.pitch = 20,
                    .arms = {{.swing = 34, .spread = 11, .elbow = 30},
                             {.swing = 25, .spread = 13, .elbow = 38}}}},
    {0.5f, .pose = {.hips = {0, -0.02f, 0}, .pelvis.pitch = 3, .chest.pitch = 6, .head.pitch = 2,
                    BOTH_ARMS(.swing = -4, .spread = 2, .elbow = 12)}},
    {0.7f, .pose = {PAST_UPRIGHT}},
    {.time = 1},
};

/// The right hand goes to the floor.
#define BRACED {.swing = 50, .spread = 10, .elbow = 20, .hunch = 14, .palm = 80, .wrist = -55, \
                .grip = -0.8f, \
                .on_target = 1, .target = {-0.13f, 0.075f, 0.42f}}
static const KeyPose HEAVY_LANDING[] = {
    {0, .pose = {TOUCHING_DOWN}},
    {0.08f, .pose = {.hips = {0, -0.27f, -0.08f}, .pelvis.pitch = 20, .chest.pitch = 32, .head.pitch = 22,
                     .arms = {{.swing = 30, .spread = 28, .elbow = 30},
                              {.swing = 48, .spread = 18, .elbow = 20}}}},
    {0.24f, .pose = {.hips = {0, -0.58f, -0.13f}, .pelvis.pitch = 42, .chest = {12, 80, 8}, .head.pitch = 52,
                     .feet = {{.pitch = 10}, {.pitch = 24}},
                     .arms = {{.swing = 26, .spread = 30, .elbow = 56}, BRACED}}},
    {0.55f, .pose = {.hips = {0, -0.56f, -0.13f}, .pelvis.pitch = 42, .chest = {14, 77, 9}, .head.pitch = 24,
                     .feet = {{.pitch = 8}, {.pitch = 22}},
                     .arms = {{.swing = 34, .spread = 22, .elbow = 62}, BRACED}}},
    {0.95f, .pose = {.hips = {0, -0.2f, -0.11f}, .pelvis.pitch = 25, .chest = {4, 40, 0}, .head.pitch = 10,
                     .arms = {{.swing = 26, .spread = 8, .elbow = 36},
                              {.swing = 36, .spread = 6, .elbow = 26}}}},
    {1.35f, .pose = {.hips = {0, -0.012f, 0}, .pelvis.pitch = 2, .chest.pitch = 5,
                     BOTH_ARMS(.swing = -2, .elbow = 10)}},
    {1.55f, .pose = {PAST_UPRIGHT}},
    {.time = 1.8f},
};
// clang-format on

static const float PUSH_TIME = 0.32f; ///< Seconds until the legs of a jump have pushed, and begin to tuck.

static Take airborne_take(Arena *arena, const Starter *starter, KeyedClip clip)
{
    clip.tags = TAG_AIR | (clip.speed > 2 ? TAG_RUN : clip.speed > 0 ? TAG_WALK : TAG_IDLE);
    clip.overlaps = !clip.loops;
    return keyed_take(arena, starter->rig, &clip);
}

static void add(Arena *arena, Starter *starter, KeyedClip clip, const char *role, const char *variant)
{
    starter_add(arena, starter, airborne_take(arena, starter, clip), role, variant);
}

/// A search would rather begin where the legs are straight again, and so skip their loading. The feet have
/// no contacts, which would mark a wind-up that is never played.
static void add_pushing_jump(Arena *arena, Starter *starter, KeyedClip clip, const char *role,
                             const char *foot)
{
    const Take take = airborne_take(arena, starter, clip);
    for (int frame = 0; (float)frame < PUSH_TIME * take.rate; frame++) {
        take.tags[frame] |= frame > 0 ? TAG_BLOCKED : 0;
        take.contacts[SIDE_LEFT][frame] = take.contacts[SIDE_RIGHT][frame] = 0;
    }
    starter_add(arena, starter, take, role, foot);
}

void catalog_add_airborne(Arena *arena, Starter *starter)
{
    for (Side side = 0; side < SIDE_COUNT; side++) {
        const bool mirrored = side == SIDE_RIGHT;
        const char *foot = foot_name(side);
        add_pushing_jump(arena, starter,
                         (KeyedClip){KEY_POSES(STANDING_JUMP), .fine = true, .mirrored = mirrored},
                         "stand.jump", foot);
        add_pushing_jump(
            arena, starter,
            (KeyedClip){KEY_POSES(WALKING_JUMP), .fine = true, .mirrored = mirrored, .speed = 1.3f},
            "walk.jump", foot);
        add(arena, starter, (KeyedClip){KEY_POSES(RUNNING_JUMP), .mirrored = mirrored, .speed = 3},
            "run.jump", foot);
        add(arena, starter, (KeyedClip){KEY_POSES(RISE), .loops = true, .mirrored = mirrored}, "air.rise",
            foot);
        add(arena, starter, (KeyedClip){KEY_POSES(APEX), .mirrored = mirrored}, "air.apex", foot);
    }
    add(arena, starter, (KeyedClip){KEY_POSES(FALL), .loops = true}, "air.fall", NULL);
    add(arena, starter, (KeyedClip){KEY_POSES(APPROACH)}, "air.land", NULL);
    add(arena, starter, (KeyedClip){KEY_POSES(FLAIL), .loops = true}, "air.flail", NULL);
    add(arena, starter, (KeyedClip){KEY_POSES(LIGHT_LANDING)}, "stand.land", "light");
    add(arena, starter, (KeyedClip){KEY_POSES(HEAVY_LANDING)}, "stand.land", "heavy");
}
