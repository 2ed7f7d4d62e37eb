/// Key poses for getting up. Each ends standing at the origin, and keeps the capsule under the hips.
#include "core/starter/catalog.h"
#include "core/starter/keyed.h"

// clang-format off
/// A hand that bears weight, flat on the floor.
#define PRESSING(x, z) .palm = 80, .grip = -0.9f, .on_target = 1, .target = {x, 0.04f, z}

/// A foot that is stretched out behind on its toes.
#define LEFT_TRAILING {{0.01f, 0, -1.0f}, -6, 82}
#define RIGHT_TRAILING {{0.02f, 0, -0.94f}, 12, 82}

/// Hands under the shoulders, push up, rock back onto the knees, bring a foot through, and press on its knee.
static const KeyPose FROM_FRONT[] = {
    {0, .root.z = 0.02f,
     .pose = {.hips = {0, -0.862f, 0.03f}, .pelvis.pitch = 90, .chest.pitch = 88, .head = {0, 80, 0},
              .feet = {LEFT_TRAILING, RIGHT_TRAILING},
              .arms = {{.spread = 62, .twist = -88, .elbow = 100, PRESSING(0.42f, 0.6f)},
                       {.spread = 62, .twist = -88, .elbow = 100, PRESSING(-0.44f, 0.54f)}}}},
    {0.32f, .root.z = 0.02f,
     .pose = {.hips = {0, -0.858f, 0.025f}, .pelvis.pitch = 86, .chest.pitch = 76, .head.pitch = 78,
              .feet = {LEFT_TRAILING, RIGHT_TRAILING},
              .arms = {{.swing = -35, .spread = 35, .elbow = 100, .hunch = -8, .wrist = -72,
                        PRESSING(0.28f, 0.3f)},
                       {.swing = -35, .spread = 35, .elbow = 100, .hunch = -8, .wrist = -72,
                        PRESSING(-0.28f, 0.27f)}}}},
    {0.66f, .root.z = -0.06f,
     .pose = {.hips = {0, -0.675f, -0.055f}, .pelvis.pitch = 68, .chest = {0, 62, 2}, .head.pitch = 80,
              .feet = {LEFT_TRAILING, RIGHT_TRAILING},
              .arms = {{.swing = 25, .spread = 18, .elbow = 50, .wrist = -70, PRESSING(0.28f, 0.3f)},
                       {.swing = 25, .spread = 18, .elbow = 50, .wrist = -70, PRESSING(-0.28f, 0.27f)}}}},
    {0.98f, .root.z = -0.26f,
     .pose = {.hips = {-0.03f, -0.5f, -0.26f}, .pelvis = {0, 76, 0}, .chest = {0, 88, 0}, .head.pitch = 84,
              .feet = {{{0.02f, 0, -0.97f}, -6, 82}, RIGHT_TRAILING},
              .arms = {{.swing = 75, .spread = 12, .elbow = 20, .hunch = 12, .wrist = -54, PRESSING(0.28f,
                        0.3f)},
                       {.swing = 75, .spread = 12, .elbow = 20, .hunch = 12, .wrist = -54, PRESSING(-0.28f,
                        0.27f)}}}},
    {1.17f, .root.z = -0.28f,
     .pose = {.hips = {-0.08f, -0.455f, -0.28f}, .pelvis = {8, 62, 10}, .chest = {8, 88, 12},
                        .head.pitch = 62,
              .feet = {{{0.12f, 0.07f, -0.5f}, 6, 55}, RIGHT_TRAILING}, .knees_out = 8,
              .arms = {{.swing = 55, .spread = 24, .elbow = 45, .palm = 50, .wrist = -15, .grip = -0.3f},
                       {.swing = 80, .spread = 12, .elbow = 20, .hunch = 18, .wrist = -58, PRESSING(-0.28f,
                        0.27f)}}}},
    {1.42f, .root.z = -0.29f,
     .pose = {.hips = {-0.04f, -0.465f, -0.3f}, .pelvis = {0, 30, 3}, .chest = {4, 48, 4}, .head.pitch = 30,
              .feet = {{.pitch = 0}, {{0.02f, 0, -0.94f}, 12, 76}},
              .arms = {{.swing = 10, .spread = 35, .twist = 25, .elbow = 90, .palm = 60, .wrist = -25,
                        .grip = -0.3f,
                        .on_target = 1, .target = {0.17f, 0.6f, 0.05f}},
                       {.swing = 42, .spread = 10, .elbow = 22, .palm = 30, .on_target = 1,
                        .target = {-0.26f, 0.42f, 0.14f}}}}},
    {1.56f, .root.z = -0.26f, // The trunk goes over the front foot before that leg drives.
     .pose = {.hips = {-0.01f, -0.45f, -0.27f}, .pelvis = {-1, 38, 2}, .chest = {4, 60, 2}, .head.pitch = 34,
              .feet = {{.pitch = 0}, {{0.02f, 0, -0.94f}, 12, 72}},
              .arms = {{.swing = 8, .spread = 38, .twist = 25, .elbow = 96, .palm = 60, .wrist = -30,
                        .grip = -0.3f, .on_target = 1, .target = {0.17f, 0.6f, 0.07f}},
                       {.swing = 40, .spread = 10, .elbow = 28, .palm = 20, .on_target = 1,
                        .target = {-0.26f, 0.42f, 0.12f}}}}},
    {1.79f, .root.z = -0.14f,
     .pose = {.hips = {0.03f, -0.27f, -0.17f}, .pelvis = {-4, 30, 0}, .chest = {4, 44, -2}, .head.pitch = 18,
              .feet = {{.pitch = 0}, {{0.02f, 0, -0.94f}, 12, 66}},
              .arms = {{.swing = 15, .spread = 25, .twist = 25, .elbow = 50, .palm = 60, .wrist = -35,
                        .grip = -0.3f,
                        .on_target = 1, .target = {0.16f, 0.62f, 0.09f}},
                       {.swing = 50, .spread = 8, .elbow = 38, .on_target = 1, .target = {-0.25f, 0.7f,
                        0.28f}}}}},
    {2, .root.z = -0.03f,
     .pose = {.hips = {0.06f, -0.08f, -0.05f}, .pelvis = {-3, 14, 2}, .chest = {2, 20, -1}, .head.pitch = 8,
              .feet = {{.pitch = 0}, {{0.01f, 0.1f, -0.42f}, 6, 45}},
              .arms = {{.swing = 8, .spread = 6, .elbow = 28}, {.swing = 18, .spread = 4, .elbow = 24}}}},
    {2.25f, .pose = {.hips = {0.025f, -0.015f, 0}, .pelvis.pitch = 3, .chest.pitch = 5, .head.pitch = 2,
                     .arms = {{.swing = 4, .elbow = 10}, {.swing = -2, .elbow = 8}}}},
    {2.42f, .pose = {PAST_UPRIGHT}},
    {.time = 2.6f},
};

/// Curl up onto an elbow, sit with the feet drawn in, throw one arm forward and push off the other
/// into a squat, and rise.
static const KeyPose FROM_BACK[] = {
    {0, .root.z = -0.52f,
     .pose = {.hips = {0, -0.86f, -0.54f}, .pelvis.pitch = -88, .chest.pitch = -90, .head.pitch = -86,
              .feet = {{{0.02f, 0.01f, 0.37f}, 0, -62}, {{-0.02f, 0.01f, 0.46f}, 0, -62}}, .knees_out = 12,
              .arms = {{.swing = -6, .spread = 22, .elbow = 20, .palm = 50},
                       {.swing = -6, .spread = 26, .elbow = 20, .palm = 50}}}},
    {0.42f, .root.z = -0.52f,
     .pose = {.hips = {0, -0.855f, -0.535f}, .pelvis = {-3, -70, 0}, .chest = {-16, -44, 10}, .head = {-6,
                        -8, 4},
              .feet = {{{0, 0.03f, 0.06f}, 0, -14}, {{-0.02f, 0.01f, 0.42f}, 0, -55}}, .knees_out = 12,
              .arms = {{.swing = 20, .spread = 6, .twist = 20, .elbow = 40, .hunch = 12},
                       {.swing = -55, .spread = 22, .elbow = 70, .hunch = -8, .wrist = -10,
                        PRESSING(-0.35f, -0.56f)}}}},
    {0.82f, .root.z = -0.5f,
     .pose = {.hips = {-0.01f, -0.84f, -0.51f}, .pelvis = {-6, -34, 2}, .chest = {-22, -2, 12}, .head = {-6,
                        16, 2},
              .feet = {{.pitch = 0}, {{0, 0.02f, 0.08f}, 0, -8}}, .knees_out = 18,
              .arms = {{.swing = 26, .spread = 14, .twist = 20, .elbow = 66, .hunch = 4},
                       {.swing = -25, .spread = 22, .elbow = 40, .wrist = -42, PRESSING(-0.35f, -0.56f)}}}},
    {0.98f, .root.z = -0.48f,
     .pose = {.hips = {-0.02f, -0.825f, -0.48f}, .pelvis = {-8, -16, 4}, .chest = {-26, 20, 18},
                        .head = {-6, 22, 4},
              .knees_out = 20,
              .arms = {{.swing = 80, .spread = 8, .twist = 15, .elbow = 24, .hunch = 14},
                       {.swing = -15, .spread = 20, .elbow = 30, .shrug = -4, .wrist = -50,
                        PRESSING(-0.35f, -0.56f)}}}},
    {1.2f, .root.z = -0.37f,
     .pose = {.hips = {-0.04f, -0.735f, -0.37f}, .pelvis = {-12, 4, 8}, .chest = {-34, 36, 30},
                        .head = {-8, 26, 8},
              .knees_out = 22,
              .arms = {{.swing = 100, .spread = 20, .elbow = 14, .hunch = 16},
                       {.swing = -20, .spread = 15, .elbow = 10, .shrug = -10, .hunch = -10, .palm = 70,
                        .wrist = -52,
                        .grip = -0.8f, .on_target = 1, .target = {-0.35f, 0.09f, -0.53f}}}}},
    {1.46f, .root.z = -0.2f,
     .pose = {.hips = {-0.015f, -0.59f, -0.22f}, .pelvis = {-4, 30, 2}, .chest = {-10, 56, 6},
                        .head.pitch = 28,
              .knees_out = 20,
              .arms = {{.swing = 92, .spread = 10, .elbow = 24, .hunch = 10},
                       {.swing = 40, .spread = 22, .elbow = 24, .palm = 30, .on_target = 1,
                        .target = {-0.36f, 0.3f, 0.08f}}}}},
    {1.82f, .root.z = -0.09f,
     .pose = {.hips = {0, -0.22f, -0.14f}, .pelvis.pitch = 26, .chest = {2, 40, 0}, .head.pitch = 12,
                        .knees_out = 8,
              .arms = {{.swing = 38, .spread = 6, .elbow = 34}, {.swing = 40, .spread = 8, .elbow = 32,
                        .on_target = 1, .target = {-0.26f, 0.72f, 0.3f}}}}},
    {2.15f, .pose = {.hips = {0, -0.015f, -0.005f}, .pelvis.pitch = 3, .chest.pitch = 5, .head.pitch = 1,
                     .arms = {{.swing = -2, .elbow = 10}, {.swing = 4, .elbow = 12}}}},
    {2.32f, .pose = {PAST_UPRIGHT}},
    {.time = 2.5f},
};
// clang-format on

static void add(Arena *arena, Starter *starter, KeyedClip clip, const char *role)
{
    clip.tags = TAG_FIDGET | TAG_BLOCKED;
    clip.overlaps = true;
    starter_add(arena, starter, keyed_take(arena, starter->rig, &clip), role, NULL);
}

void catalog_add_getups(Arena *arena, Starter *starter)
{
    add(arena, starter, (KeyedClip){KEY_POSES(FROM_FRONT)}, "getup.front");
    add(arena, starter, (KeyedClip){KEY_POSES(FROM_BACK)}, "getup.back");
}
