/// Key poses for mantles, vaults and hurdles. The origin is on the obstacle's near edge, so the floor is
/// below it, and the clips can share the keys by which they get on top.
#include "core/starter/catalog.h"
#include "core/starter/key_positions.h"
#include "pack/action_notifies.h"

// clang-format off
#define PALMS(z, ...) .arms = {PALM(0.25, 0, z, __VA_ARGS__), PALM(-0.23, 0, z, __VA_ARGS__)}
#define ARMS(raised, out, bent) .arms = {ARM(raised, out, bent), ARM((raised) - 6, out, (bent) + 6)}

/// The last step, onto the left foot.
#define WALK_UP(floor, gaze, raised, bent) \
    {AT(0, floor, -1.06), .pose = {TRUNK(-0.02, (floor) + 0.97, -1.06, 3, 5, gaze), ARMS(6, 2, 22), \
        LEFT_FOOT(0.1, (floor) + 0.06, -1.08, 28), RIGHT_FOOT(-0.1, floor, -0.98, 0)}}, \
    {AT(0.25, floor, -0.68), .pose = {TRUNK(0, (floor) + 0.93, -0.73, 7, 11, gaze), ARMS(raised, 8, bent), \
        LEFT_FOOT(0.11, floor, -0.34, -8), RIGHT_FOOT(-0.1, floor, -0.98, 28)}}

/// From the left foot's landing on top, to standing at ease.
#define STAND_UP(t, right_x, right_z) \
    {AT(t, 0, 0.4), .pose = {TRUNK(-0.04, 0.9, 0.29, 13, 19, 8), .chest.yaw = 6, \
        .arms = {ARM(2, 6, 22), ARM(24, 5, 34)}, \
        LEFT_FOOT(0.13, 0, 0.52, 0), RIGHT_FOOT(right_x, 0, right_z, 16)}}, \
    {AT((t) + 0.12, 0, 0.42), .pose = {TRUNK(0.02, 0.945, 0.37, 7, 10, 4), .chest.yaw = 3, \
        .arms = {ARM(-2, 4, 14), ARM(12, 3, 24)}, \
        LEFT_FOOT(0.13, 0, 0.52, 0), RIGHT_FOOT(right_x, 0, right_z, 34)}}, \
    {AT((t) + 0.26, 0, 0.42), .pose = {TRUNK(0.045, 0.97, 0.41, 3, 4, 1), ARMS(2, 2, 10), \
        LEFT_FOOT(0.13, 0, 0.52, 0), RIGHT_FOOT(-0.17, 0.05, 0.38, 18)}}, \
    {AT((t) + 0.42, 0, 0.42), .pose = {TRUNK(0.025, 0.975, 0.435, 0, -2, -1), ARMS(3, 0, 3), \
        LEFT_FOOT(0.13, 0, 0.52, 0), RIGHT_FOOT(-0.13, 0, 0.52, 0)}}, \
    {AT((t) + 0.8, 0, 0.42), .pose = {TRUNK(0, 0.98, 0.42, 0, 0, 0), \
        LEFT_FOOT(0.13, 0, 0.52, 0), RIGHT_FOOT(-0.13, 0, 0.52, 0)}}

/// On straight arms, the hips go up and the right knee comes round the outside. That leg then lifts the body.
/// `k` stretches the time, and `grip` is how far in the hands are.
#define KNEE_UP(t, k, grip) \
    {AT(t, -0.3, -0.27), .pose = {TRUNK(0.03, 0.35, -0.32, 48, 80, 38), .pelvis.roll = -10, .airborne = 1, \
        .knees_out = 22, PALMS(grip, 74, 18, -4, 8), \
        LEFT_FOOT(0.08, -0.6, -0.42, 55), RIGHT_FOOT(-0.34, -0.16, -0.32, 50)}}, \
    {AT((t) + 0.1 * (k), -0.08, -0.22), .pose = {TRUNK(0.05, 0.4, -0.3, 54, 86, 42), .pelvis.roll = -16, \
        .airborne = 1, .knees_out = 26, PALMS(grip, 76, 14, -4, 12), \
        LEFT_FOOT(0.07, -0.54, -0.45, 58), RIGHT_FOOT(-0.39, 0.07, -0.1, 30)}}, \
    {AT((t) + 0.2 * (k), 0, -0.16), .pose = {TRUNK(0.01, 0.39, -0.25, 52, 84, 34), .pelvis.roll = -14, \
        .knees_out = 22, PALMS(grip, 70, 12, -2, 14), \
        LEFT_FOOT(0.07, -0.55, -0.38, 55), RIGHT_FOOT(-0.31, 0, 0.17, 10)}}, \
    {AT((t) + 0.3 * (k), 0, -0.08), .pose = {TRUNK(-0.05, 0.43, -0.17, 58, 88, 32), .pelvis.roll = -8, \
        .knees_out = 16, PALMS(grip, 66, 10, 0, 18), \
        LEFT_FOOT(0.06, -0.45, -0.38, 60), RIGHT_FOOT(-0.31, 0, 0.17, 0)}}, \
    {AT((t) + 0.52 * (k), 0, 0.12), .pose = {TRUNK(-0.17, 0.66, 0.02, 44, 60, 22), .chest.roll = 5, \
        .knees_out = 8, .arms = {ARM(38, 16, 26), ARM(52, 20, 36)}, \
        LEFT_FOOT(0.08, 0.07, -0.22, 68), RIGHT_FOOT(-0.31, 0, 0.17, 0)}}, \
    {AT((t) + 0.67 * (k), 0, 0.28), .pose = {TRUNK(-0.15, 0.82, 0.16, 27, 38, 14), .chest.roll = 3, \
        .arms = {ARM(16, 12, 24), ARM(40, 12, 40)}, \
        LEFT_FOOT(0.11, 0.1, 0.22, 24), RIGHT_FOOT(-0.31, 0, 0.17, 0)}}, \
    STAND_UP((t) + 0.82 * (k), -0.31, 0.17)

/// The chest goes over the hands, and the arms press.
#define PRESS(t) \
    {AT(t, -1.06, -0.28), .pose = {TRUNK(0, -0.12, -0.27, 14, 44, 12), .airborne = 1, .knees_out = 10, \
        PALMS(0, 58, 26, 8, -4), LEFT_FOOT(0.1, -1.09, -0.27, 50), RIGHT_FOOT(-0.14, -1, -0.4, 62)}}, \
    {AT((t) + 0.19, -0.7, -0.27), .pose = {TRUNK(0.01, 0.15, -0.23, 24, 54, 18), .airborne = 1, \
        .knees_out = 14, PALMS(0, 48, 16, -2, 2), \
        LEFT_FOOT(0.1, -0.82, -0.27, 50), RIGHT_FOOT(-0.22, -0.66, -0.46, 62)}}, \
    KNEE_UP((t) + 0.36, 0.95, 0)

/// From the hands' grab: the weight comes onto them, a foot finds the wall, and the arms pull.
#define PULL(t) \
    {AT(t, -1.86, -0.32), .pose = {TRUNK(0, -0.88, -0.3, 2, 2, -30), .airborne = 1, .knees_out = 14, \
        PALMS(-0.02, 150, 24, 22, 6), LEFT_FOOT(0.1, -1.87, -0.32, 48), RIGHT_FOOT(-0.14, -1.7, -0.24, 16)}}, \
    {AT((t) + 0.14, -1.89, -0.34), .pose = {TRUNK(0.01, -0.92, -0.39, 10, 13, -28), .airborne = 1, \
        .knees_out = 22, PALMS(-0.02, 158, 24, 26, 8), \
        LEFT_FOOT(0.1, -1.9, -0.2, 36), RIGHT_FOOT(-0.16, -1.6, 0.02, -42)}}, \
    {AT((t) + 0.34, -1.66, -0.33), .pose = {TRUNK(0.02, -0.68, -0.39, 12, 14, -16), .airborne = 1, \
        .knees_out = 22, PALMS(-0.02, 128, 42, 8, -4), \
        LEFT_FOOT(0.1, -1.63, -0.33, 48), RIGHT_FOOT(-0.16, -1.6, 0.02, -42)}}, \
    {AT((t) + 0.51, -1.36, -0.3), .pose = {TRUNK(0.01, -0.4, -0.31, 9, 24, -2), .airborne = 1, \
        .knees_out = 14, PALMS(-0.01, 92, 48, 6, -10), \
        LEFT_FOOT(0.1, -1.3, -0.42, 60), RIGHT_FOOT(-0.15, -1.36, -0.17, 32)}}, \
    PRESS((t) + 0.67)

static const KeyPose STEP[] = {
    WALK_UP(-0.6, 18, 12, 30),
    {AT(0.41, -0.6, -0.42), .pose = {TRUNK(0.03, 0.35, -0.48, 6, 14, 22), .chest.yaw = -6,
        .arms = {ARM(30, 8, 56), ARM(-8, 12, 34)},
        LEFT_FOOT(0.11, -0.6, -0.34, 0), RIGHT_FOOT(-0.13, -0.26, -0.42, 38)}},
    {AT(0.53, -0.6, -0.32), .pose = {TRUNK(0.03, 0.37, -0.36, 6, 22, 24), .chest.yaw = -10,
        .arms = {ARM(50, 8, 62), ARM(-14, 16, 38)},
        LEFT_FOOT(0.11, -0.6, -0.34, 10), RIGHT_FOOT(-0.14, 0.08, -0.04, 6)}},
    {AT(0.63, -0.6, -0.22), .pose = {TRUNK(0, 0.38, -0.25, 20, 40, 22), .chest.yaw = -10,
        .arms = {ARM(62, 10, 56), ARM(-6, 18, 40)},
        LEFT_FOOT(0.11, -0.6, -0.34, 42), RIGHT_FOOT(-0.14, 0, 0.18, 0)}},
    {AT(0.8, -0.22, 0), .pose = {TRUNK(-0.05, 0.61, -0.07, 30, 46, 18), .chest.yaw = -4,
        .arms = {ARM(44, 14, 44), ARM(14, 16, 40)},
        LEFT_FOOT(0.11, -0.31, -0.36, 66), RIGHT_FOOT(-0.14, 0, 0.18, 0)}},
    {AT(0.96, 0, 0.2), .pose = {TRUNK(-0.06, 0.85, 0.11, 20, 30, 12),
        .arms = {ARM(18, 10, 30), ARM(28, 10, 40)},
        LEFT_FOOT(0.11, 0.08, -0.14, 56), RIGHT_FOOT(-0.14, 0, 0.18, 0)}},
    STAND_UP(1.2, -0.14, 0.18),
};

/// Both feet gather under bent knees, with the hands on a waist-high top.
#define GATHER(t) \
    {AT((t) - 0.12, -1, -0.42), .pose = {TRUNK(0.02, -0.09, -0.56, 13, 22, 20), ARMS(58, 10, 40), \
        LEFT_FOOT(0.11, -1, -0.34, 0), RIGHT_FOOT(-0.12, -0.93, -0.66, 34)}}, \
    {AT(t, -1, -0.35), .pose = {TRUNK(0.01, -0.21, -0.5, 24, 36, 14), PALMS(0.09, 78, 20, 2, 8), \
        LEFT_FOOT(0.11, -1, -0.34, 4), RIGHT_FOOT(-0.13, -1, -0.44, 14)}}

static const KeyPose LOW_MANTLE[] = {
    WALK_UP(-1, 16, 30, 42),
    GATHER(0.5),
    {AT(0.63, -0.92, -0.32), .pose = {TRUNK(0.01, 0.07, -0.36, 28, 58, 26), .airborne = 0.3f, .knees_out = 8,
        PALMS(0.09, 70, 22, 2, 2), LEFT_FOOT(0.11, -0.93, -0.34, 52), RIGHT_FOOT(-0.2, -0.8, -0.5, 58)}},
    KNEE_UP(0.81, 0.85, 0.09),
};

static const KeyPose MIDDLE_MANTLE[] = {
    WALK_UP(-1.55, -4, 48, 62),
    {AT(0.39, -1.55, -0.42), .pose = {TRUNK(0.02, -0.66, -0.54, 12, 14, -10), ARMS(104, 16, 72),
        LEFT_FOOT(0.11, -1.55, -0.34, 0), RIGHT_FOOT(-0.12, -1.48, -0.64, 34)}},
    {AT(0.54, -1.55, -0.35), .pose = {TRUNK(0, -0.77, -0.48, 19, 20, -18), PALMS(0, 150, 26, 14, 8),
        LEFT_FOOT(0.11, -1.55, -0.34, 4), RIGHT_FOOT(-0.13, -1.55, -0.38, 8)}},
    {AT(0.71, -1.45, -0.31), .pose = {TRUNK(0, -0.45, -0.33, 7, 18, -4), .airborne = 0.3f,
        PALMS(0, 98, 48, 6, -10),
        LEFT_FOOT(0.11, -1.46, -0.33, 54), RIGHT_FOOT(-0.13, -1.45, -0.36, 56)}},
    PRESS(0.86),
};

static const KeyPose HIGH_MANTLE[] = {
    WALK_UP(-2.15, -20, -10, 20),
    {AT(0.38, -2.15, -0.44), .pose = {TRUNK(0.02, -1.31, -0.58, 18, 24, -20), ARMS(-26, 10, 22),
        LEFT_FOOT(0.11, -2.15, -0.34, 0), RIGHT_FOOT(-0.12, -2.08, -0.64, 34)}},
    {AT(0.5, -2.15, -0.36), .pose = {TRUNK(0, -1.43, -0.53, 26, 30, -24), ARMS(12, 14, 84),
        LEFT_FOOT(0.11, -2.15, -0.34, 4), RIGHT_FOOT(-0.13, -2.15, -0.38, 8)}},
    {AT(0.65, -2.12, -0.33), .pose = {TRUNK(0, -1.13, -0.38, 6, 6, -32), .airborne = 0.3f,
        ARMS(118, 14, 60),
        LEFT_FOOT(0.11, -2.12, -0.34, 50), RIGHT_FOOT(-0.13, -2.11, -0.38, 52)}},
    PULL(0.82),
};

static const KeyPose CATCH[] = {PULL(0)};

/// The legs swing over to the right while the left arm bears the weight.
static const KeyPose VAULT[] = {
    WALK_UP(-1, 16, 30, 42),
    GATHER(0.5),
    {AT(0.63, -0.92, -0.3), .pose = {TRUNK(-0.02, 0.07, -0.37, 26, 54, 24), .airborne = 0.3f, .pelvis.roll = -8,
        PALMS(0.09, 70, 22, 2, 2), LEFT_FOOT(0.08, -0.93, -0.36, 52), RIGHT_FOOT(-0.22, -0.8, -0.5, 58)}},
    {AT(0.75, -0.62, -0.17), .pose = {TRUNK(-0.1, 0.3, -0.28, 36, 62, 24), .pelvis.yaw = 6, .pelvis.roll = -28,
        .chest.roll = -16, .airborne = 1, .arms = {PALM(0.25, 0, 0.09, 60, 14, -2, 6), ARM(66, 24, 24)},
        LEFT_FOOT(-0.3, -0.2, -0.46, 56), RIGHT_FOOT(-0.6, -0.04, -0.34, 44), FEET_TURNED(-22)}},
    {AT(0.86, -0.48, -0.02), .pose = {TRUNK(-0.15, 0.35, -0.08, 22, 42, 16), .pelvis.yaw = -6, .pelvis.roll = -44,
        .chest.roll = -34, .head.roll = -10, .airborne = 1,
        .arms = {PALM(0.25, 0, 0.09, 40, 10, -4, 4), ARM(52, 48, 36)},
        LEFT_FOOT(-0.62, 0.1, 0, 30), RIGHT_FOOT(-0.8, 0.22, 0.16, 18), FEET_TURNED(-56)}},
    {AT(0.98, -0.52, 0.22), .pose = {TRUNK(-0.15, 0.3, 0.2, -6, 18, 18), .pelvis.yaw = -10, .pelvis.roll = -38,
        .chest.roll = -34, .head.roll = -10, .airborne = 1,
        .arms = {PALM(0.25, 0, 0.09, 6, 6, 0, 0), ARM(34, 56, 38)},
        LEFT_FOOT(-0.5, 0.05, 0.6, 12), RIGHT_FOOT(-0.66, 0.06, 0.76, 6), FEET_TURNED(-36)}},
    {AT(1.1, -0.66, 0.49), .pose = {TRUNK(-0.08, 0.22, 0.49, -10, 8, 24), .pelvis.yaw = -4, .pelvis.roll = -18,
        .chest.roll = -20, .airborne = 1, .arms = {PALM(0.25, 0, 0.09, -34, 4, 6, -12), ARM(26, 48, 34)},
        LEFT_FOOT(-0.08, -0.44, 0.8, 16), RIGHT_FOOT(-0.34, -0.44, 0.92, 10), FEET_TURNED(-12)}},
    {AT(1.22, -0.86, 0.72), .pose = {TRUNK(-0.02, 0.08, 0.71, 0, 9, 24), .chest.roll = -6, .airborne = 1,
        .arms = {ARM(-12, 34, 34), ARM(24, 40, 32)},
        LEFT_FOOT(0.08, -0.8, 0.84, 22), RIGHT_FOOT(-0.16, -0.77, 0.94, 16)}},
    {AT(1.4, -1.3, 1.02), .pose = {TRUNK(0, -0.34, 1, 3, 9, 18), .airborne = 1, ARMS(24, 42, 34),
        LEFT_FOOT(0.13, -1.27, 1.06, 26), RIGHT_FOOT(-0.13, -1.23, 1.18, 16)}},
};

/// At 3.2 m/s, off the left foot and onto the right.
static const KeyPose RUNNING_HURDLE[] = {
    {AT(0, -0.85, -1.95), .pose = {TRUNK(0, 0.11, -1.95, 8, 12, 6), .chest.yaw = 8, .airborne = 1,
        .arms = {ARM(-32, 6, 66), ARM(26, 2, 82)},
        LEFT_FOOT(0.08, -0.68, -1.66, 8), RIGHT_FOOT(-0.08, -0.78, -2.42, 58)}},
    {AT(0.14, -0.85, -1.5), .pose = {TRUNK(0.01, 0.06, -1.5, 8, 12, 10), .chest.yaw = 8,
        .arms = {ARM(-28, 8, 62), ARM(20, 4, 76)},
        LEFT_FOOT(0.07, -0.85, -1.08, -6), RIGHT_FOOT(-0.08, -0.56, -2.04, 84)}},
    {AT(0.25, -0.85, -1.15), .pose = {TRUNK(0.02, 0, -1.15, 14, 20, 10),
        .arms = {ARM(8, 10, 72), ARM(-6, 10, 66)},
        LEFT_FOOT(0.07, -0.85, -1.08, 0), RIGHT_FOOT(-0.09, -0.58, -1.32, 56)}},
    {AT(0.37, -0.85, -0.77), .pose = {TRUNK(0.01, 0.11, -0.77, 8, 16, 8), .chest.yaw = -10, .pelvis.yaw = 6,
        .arms = {ARM(62, 10, 70), ARM(-30, 20, 56)},
        LEFT_FOOT(0.07, -0.85, -1.08, 56), RIGHT_FOOT(-0.09, -0.2, -0.52, 24)}},
    {AT(0.5, -0.52, -0.35), .pose = {TRUNK(0, 0.45, -0.35, 12, 32, 12), .chest.yaw = -16, .pelvis.yaw = 10,
        .airborne = 1, .knees_out = 8, .arms = {ARM(92, 12, 40), ARM(-26, 34, 48)},
        LEFT_FOOT(0.12, -0.22, -0.9, 86), RIGHT_FOOT(-0.08, 0.12, 0.16, 0)}},
    {AT(0.64, -0.38, 0.1), .pose = {TRUNK(0, 0.58, 0.1, 22, 44, 16), .chest.yaw = -10, .pelvis.roll = 10,
        .airborne = 1, .knees_out = 24, .arms = {ARM(80, 30, 30), ARM(0, 44, 46)},
        LEFT_FOOT(0.24, 0.22, -0.3, 88), RIGHT_FOOT(-0.08, 0.1, 0.76, -6)}},
    {AT(0.78, -0.47, 0.55), .pose = {TRUNK(0, 0.5, 0.55, 14, 32, 18), .chest.yaw = 2, .pelvis.roll = 8,
        .airborne = 1, .knees_out = 18, .arms = {ARM(28, 44, 36), ARM(30, 34, 54)},
        LEFT_FOOT(0.24, 0.17, 0.42, 56), RIGHT_FOOT(-0.08, -0.36, 1.08, 6)}},
    {AT(0.93, -0.85, 1.03), .pose = {TRUNK(-0.01, 0.12, 1.03, 10, 20, 14), .chest.yaw = 4,
        .arms = {ARM(0, 28, 50), ARM(28, 20, 66)},
        LEFT_FOOT(0.14, -0.3, 0.84, 56), RIGHT_FOOT(-0.07, -0.85, 1.34, 12)}},
    {AT(1.03, -0.85, 1.34), .pose = {TRUNK(-0.02, -0.01, 1.34, 16, 25, 10), .chest.yaw = 5,
        .arms = {ARM(-8, 16, 62), ARM(26, 10, 76)},
        LEFT_FOOT(0.1, -0.6, 1.34, 36), RIGHT_FOOT(-0.07, -0.85, 1.34, 0)}},
    {AT(1.2, -0.85, 1.87), .pose = {TRUNK(0, 0.08, 1.87, 10, 16, 4), .chest.yaw = 8,
        .arms = {ARM(-30, 8, 66), ARM(28, 2, 82)},
        LEFT_FOOT(0.08, -0.66, 2.14, 8), RIGHT_FOOT(-0.07, -0.8, 1.42, 56)}},
};

/// A skip over something knee-high.
static const KeyPose WALKING_HURDLE[] = {
    WALK_UP(-0.6, 18, 4, 30),
    {AT(0.42, -0.6, -0.44), .pose = {TRUNK(0.03, 0.28, -0.5, 14, 22, 22), .arms = {ARM(24, 12, 60), ARM(-4, 16, 40)},
        LEFT_FOOT(0.11, -0.6, -0.34, 0), RIGHT_FOOT(-0.13, -0.34, -0.52, 46)}},
    {AT(0.56, -0.6, -0.26), .pose = {TRUNK(0.02, 0.42, -0.27, 6, 18, 22), .chest.yaw = -10,
        .arms = {ARM(56, 18, 62), ARM(-12, 30, 44)},
        LEFT_FOOT(0.11, -0.6, -0.34, 48), RIGHT_FOOT(-0.13, 0.08, -0.04, 14)}},
    {AT(0.7, -0.36, 0.02), .pose = {TRUNK(0, 0.63, 0.02, 14, 28, 24), .chest.yaw = -8, .airborne = 1,
        .knees_out = 14, .arms = {ARM(54, 32, 44), ARM(4, 42, 40)},
        LEFT_FOOT(0.18, -0.02, -0.34, 76), RIGHT_FOOT(-0.11, 0.08, 0.42, 4)}},
    {AT(0.84, -0.38, 0.3), .pose = {TRUNK(-0.01, 0.6, 0.3, 14, 26, 24), .airborne = 1, .knees_out = 14,
        .arms = {ARM(28, 38, 36), ARM(20, 36, 44)},
        LEFT_FOOT(0.2, 0.14, 0.1, 62), RIGHT_FOOT(-0.1, -0.24, 0.7, 12)}},
    {AT(0.98, -0.6, 0.57), .pose = {TRUNK(-0.03, 0.38, 0.57, 10, 18, 18), .arms = {ARM(10, 26, 36), ARM(22, 22, 46)},
        LEFT_FOOT(0.16, 0.02, 0.48, 48), RIGHT_FOOT(-0.1, -0.6, 0.8, 16)}},
    {AT(1.12, -0.6, 0.78), .pose = {TRUNK(-0.04, 0.27, 0.78, 14, 22, 10), .arms = {ARM(2, 12, 30), ARM(22, 10, 42)},
        LEFT_FOOT(0.12, -0.45, 0.85, 22), RIGHT_FOOT(-0.1, -0.6, 0.8, 0)}},
    {AT(1.34, -0.6, 1.08), .pose = {TRUNK(0, 0.33, 1.08, 5, 8, 3), .arms = {ARM(-12, 3, 14), ARM(16, 2, 26)},
        LEFT_FOOT(0.11, -0.6, 1.4, -8), RIGHT_FOOT(-0.1, -0.6, 0.8, 22)}},
};

typedef struct Feat {
    const char *role;
    KeyedClip clip;
    double windows[LEDGE_WINDOWS][2]; ///< In the order of LedgeWindow: from and to.
} Feat;

/// The windows from the crossing on, for a clip that ends with KNEE_UP.
#define TOP_OUT(t, k, lift_off, grab) \
    {(t) + 0.2 * (k), (t) + 0.82 * (k)}, {(t) + 0.2 * (k), (t) + 0.6 * (k)}, {lift_off, (t) + 0.7 * (k)}, \
    {grab, (t) + 0.3 * (k)}, {grab, (t) + 0.3 * (k)}, {(t) + 0.82 * (k) + 0.12}

static const Feat FEATS[] = {
    {"traverse.mantle.step", {KEY_POSES(STEP)},
     {{0, 0.3}, {0, 0.6}, {0.63, 0.96}, {0.7, 1.2}, {0.7, 1}, {0.34, 1.12}, {0}, {0}, {1.26}}},
    {"traverse.mantle.low", {KEY_POSES(LOW_MANTLE)}, {{0, 0.36}, {0, 0.54}, {0.5, 0.85}, TOP_OUT(0.81, 0.85, 0.54, 0.5)}},
    {"traverse.mantle.middle", {KEY_POSES(MIDDLE_MANTLE)},
     {{0, 0.32}, {0, 0.58}, {0.54, 1}, TOP_OUT(1.22, 0.95, 0.6, 0.54)}},
    {"traverse.mantle.high", {KEY_POSES(HIGH_MANTLE)},
     {{0, 0.36}, {0, 0.6}, {0.5, 1.25}, TOP_OUT(1.85, 0.95, 0.56, 0.82)}},
    {"traverse.catch", {KEY_POSES(CATCH)}, {{0, 0.9}, {0, 0.2}, {0, 0.2}, TOP_OUT(1.03, 0.95, 0, 0)}},
    {"traverse.vault", {KEY_POSES(VAULT)},
     {{0, 0.36}, {0, 0.54}, {0.5, 0.84}, {0.8, 1.2}, {0.98, 1.22}, {0.54, 1.4}, {0.5, 1.06}, {0.5, 0.64}, {1.22}}},
    {"traverse.hurdle.run", {KEY_POSES(RUNNING_HURDLE)},
     {{0, 0.3}, {0, 0.52}, {0.37, 0.62}, {0.45, 0.93}, {0.66, 0.93}, {0.33, 0.86}, {0}, {0}, {1.03}}},
    {"traverse.hurdle.walk", {KEY_POSES(WALKING_HURDLE)},
     {{0, 0.3}, {0, 0.58}, {0.56, 0.72}, {0.6, 0.98}, {0.8, 0.98}, {0.36, 1.04}, {0}, {0}, {1.12}}},
};
// clang-format on

static Take feat_take(Arena *arena, const Rig *mannequin, const Feat *feat, Side side)
{
    KeyedClip clip = feat->clip;
    clip.mirrored = side == SIDE_RIGHT;
    clip.tags = TAG_FIDGET | TAG_IDLE;
    clip.brisk = true;
    clip.overlaps = true;
    Take take = keyed_take(arena, mannequin, &clip);
    for (LedgeWindow window = 0; window < LEDGE_WINDOWS; window++) {
        const bool is_hand = window == LEDGE_LEFT_HAND || window == LEDGE_RIGHT_HAND;
        const double *span =
            feat->windows[is_hand && clip.mirrored ? LEDGE_LEFT_HAND + LEDGE_RIGHT_HAND - window : window];
        if (span[0] > 0 || span[1] > 0)
            *ARENA_PUSH(arena, take.events, take.event_count) = (TakeNotify){
                ledge_window_name(window), (float)span[0], maximum((float)(span[1] - span[0]), 0)};
    }
    return take;
}

void catalog_add_traversal(Arena *arena, Starter *starter)
{
    for (const Feat *feat = FEATS; feat < FEATS + COUNT_OF(FEATS); feat++)
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
            starter_add(arena, starter, feat_take(arena, starter->rig, feat, side), feat->role,
                        foot_name(side));
}
