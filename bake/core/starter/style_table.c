#include "core/starter/style_table.h"

#include "core/starter/keyed.h"

#define BOTH_SIDES(...) .traits = {{__VA_ARGS__}, {__VA_ARGS__}}

// clang-format off
const StyleRow STYLE_TABLE[STARTER_STYLE_COUNT] = {
    [STARTER_DEFAULT] = {
        1.3f, 3, 5.5f, .cadence = 1, .bob = 1, .sway = 1, .delay = 1, .fidget = 1,
        .posture = {.head.pitch = 4},
        .rest = {.hips = {0, -0.008f, 0}, .pelvis = {-2, -1, 0}, .chest = {0, 2, 0},
                 .feet = {{{0, 0, -0.02f}, 3, 0}, {{0, 0, -0.035f}, -2, 0}},
                 .arms = {{.swing = 3, .elbow = 6}, {.swing = 1, .elbow = 1}}}},
    // A stroll: leaning back, with loose arms and rolling hips.
    [STARTER_RELAXED] = {
        1.05f, 2.6f, 5, .cadence = 0.93f, .bob = 1, .sway = 1.4f, .delay = 1.12f, .fidget = 1.25f,
        BOTH_SIDES([TRAIT_LIFT] = -0.15f, [TRAIT_ARM_SWING] = 0.25f, [TRAIT_REACH] = 0.02f,
                   [TRAIT_TOE_OUT] = 6, [TRAIT_ELBOW] = -9),
        .posture = {.hips.z = 0.015f, .pelvis.pitch = -7, .chest.pitch = -7, .head = {0, -3, 3},
                    BOTH_ARMS(.swing = -6, .spread = -1, .shrug = -5, .hunch = -4, .grip = -0.2f)},
        .rest = {.hips = {-0.02f, -0.012f, 0.015f}, .pelvis = {-6, 0, -3}, .chest.roll = 2,
                 .feet = {{{0.02f, 0, 0.07f}, 12, 0}, {{0, 0, -0.02f}, -2, 0}}}},
    // Feet wide and low to the ground, arms held clear of the body, and the trunk rocking from side to side.
    [STARTER_HEAVY] = {
        1.05f, 2.5f, 4.2f, .cadence = 0.92f, .bob = 1.4f, .sway = 2.3f, .delay = 1.15f, .fidget = 0.8f,
        BOTH_SIDES([TRAIT_LIFT] = -0.2f, [TRAIT_WIDTH] = 0.06f, [TRAIT_TOE_OUT] = 10,
                   [TRAIT_ARM_SWING] = -0.1f),
        .posture = {.hips = {0, -0.018f, -0.015f}, .pelvis.pitch = 4, .chest.pitch = 11, .head.pitch = 9,
                    .knees_out = 8,
                    BOTH_ARMS(.swing = 9, .spread = 14, .twist = 22, .elbow = 10, .shrug = 6, .hunch = 9,
                              .grip = 0.4f)},
        .rest = {.hips.y = -0.008f, .feet = {{{0.06f, 0, 0.02f}, 10, 0}, {{-0.06f, 0, -0.01f}, -8, 0}}}},
    // Chest up, quick steps and pumping arms.
    [STARTER_BRISK] = {
        1.6f, 3.6f, 6.1f, .cadence = 1.06f, .bob = 1.1f, .sway = 0.8f, .delay = 0.92f, .fidget = 0.8f,
        BOTH_SIDES([TRAIT_LIFT] = 0.08f, [TRAIT_ARM_SWING] = 0.4f, [TRAIT_TOE_OUT] = -3, [TRAIT_ELBOW] = 22,
                   [TRAIT_LEAN] = 4),
        .posture = {.pelvis.pitch = 3, .chest.pitch = -2, .head.pitch = -3,
                    BOTH_ARMS(.swing = -4, .elbow = 8, .hunch = -7, .grip = 0.4f)},
        .rest = {.hips = {0, -0.004f, 0.02f}, .feet = {{{-0.01f, 0, 0.03f}, 0, 0}, {{0.01f, 0, -0.02f}, 0, 0}}}},
    // Bent over with the hands up, lifting each foot high and setting it down on its ball.
    [STARTER_SNEAKING] = {
        0.8f, 2.4f, 4.2f, .cadence = 0.95f, .bob = 0.4f, .sway = 0.9f, .delay = 1.08f, .fidget = 0.9f,
        .tiptoe = 1,
        BOTH_SIDES([TRAIT_LIFT] = 0.45f, [TRAIT_ARM_SWING] = 0.1f, [TRAIT_WIDTH] = 0.015f,
                   [TRAIT_REACH] = -0.04f, [TRAIT_ELBOW] = -8),
        .posture = {.hips = {0, -0.012f, -0.06f}, .pelvis.pitch = 18, .chest.pitch = 32, .head.pitch = 0,
                    .knees_out = 5,
                    BOTH_ARMS(.swing = 22, .spread = 9, .elbow = 58, .shrug = 10, .hunch = 8, .palm = 60,
                              .wrist = 30, .grip = -0.3f)},
        .rest = {.hips.y = -0.03f, .feet = {{{0.01f, 0, 0.08f}, 0, 0}, {{-0.01f, 0, -0.07f}, -6, 0}}}},
    // The right leg is hurt. It is dragged through and left at once, and the left arm guards the ribs.
    [STARTER_INJURED] = {
        0.85f, 2.3f, 3.7f, .cadence = 0.98f, .bob = 1, .sway = 1.3f, .delay = 1.12f, .fidget = 0.5f, .limp = 1,
        .traits = {{[TRAIT_STEP_TIME] = -0.2f, [TRAIT_ARM_SWING] = 0.2f, [TRAIT_ELBOW] = -8},
                   {[TRAIT_STEP_TIME] = 0.2f, [TRAIT_LIFT] = -0.5f, [TRAIT_WIDTH] = 0.025f,
                    [TRAIT_TOE_OUT] = 12}},
        .posture = {.hips = {0.01f, -0.008f, -0.025f}, .pelvis.pitch = 6, .chest = {-5, 17, 4},
                    .head = {0, 18, 3},
                    .arms = {{.swing = 22, .spread = 5, .twist = 36, .elbow = 58, .hunch = 10},
                             {.swing = 14, .spread = 2, .shrug = -5}}},
        .rest = {.hips = {0.04f, -0.008f, 0}, .pelvis.roll = 4,
                 .arms[SIDE_LEFT] = {.spread = -3, .twist = 24, .elbow = 16},
                 .feet = {{{-0.01f, 0, -0.03f}, 0, 0}, {{-0.02f, 0, 0.12f}, -10, 0}}}},
};
// clang-format on

ControlPose style_pose(StarterStyle style, float moving, float crouch)
{
    const StyleRow *row = &STYLE_TABLE[style];
    ControlPose pose = key_pose_mix((KeyPose){.pose = row->posture}, 1 - crouch, (KeyPose){.pose = row->rest},
                                    (1 - moving) * (1 - crouch))
                           .pose;
    for (Side side = 0; side < SIDE_COUNT; side++)
        pose.feet[side] = row->rest.feet[side];
    return pose;
}
