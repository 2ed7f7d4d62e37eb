/// Key poses for the roll. Pitches count on through the whole turn, so the body ends upright at 360 degrees.
#include "core/starter/catalog.h"
#include "core/starter/key_positions.h"
#include "pack/action_notifies.h"

static const float LANDING_TIME = 0.1f;
static const float RELEASE_TIME = 1.12f;

/// A curled body, turned by `turn`. The ankles are given from the hips as if it were upright.
typedef struct Tuck {
    float time;
    float turn;
    float height; ///< The hips' height. The next field is their forward travel.
    float travel;
    float root;
    Vec3 ankles[SIDE_COUNT];
    Arm arms[SIDE_COUNT];
} Tuck;

// clang-format off
static const KeyPose DIVE[] = {
    {AT(0, 0, 0), .pose = {TRUNK(0.01, 0.88, 0, 18, 30, 20), .arms = {ARM(20, 10, 60), ARM(36, 8, 60)},
        LEFT_FOOT(0.1, 0, 0.34, 0), RIGHT_FOOT(-0.1, 0.14, -0.42, 64)}},
    {AT(0.14, 0, 0.4), .pose = {TRUNK(0.01, 0.75, 0.36, 48, 80, 62), .arms = {ARM(98, 12, 34), ARM(112, 8, 30)},
        LEFT_FOOT(0.1, 0, 0.34, 14), RIGHT_FOOT(-0.12, 0.14, -0.08, 72)}},
    {AT(0.28, 0, 0.82), .pose = {TRUNK(0, 0.73, 0.72, 86, 142, 172), .head.roll = -10,
        .arms = {PALM(0.22, 0, 1.2, 146, 26, 8, 12), PALM(-0.16, 0, 1.26, 152, 30, 10, 12)},
        LEFT_FOOT(0.1, 0, 0.34, 64), RIGHT_FOOT(-0.12, 0.42, 0.02, 104)}},
};

static const Tuck TUCKS[] = {
    {0.41f, 112, 0.67f, 1.14f, 1.22f, {{0.1f, -0.68f, 0.16f}, {-0.11f, -0.7f, -0.1f}}, 
     {PALM(0.22, 0.02, 1.22, 150, 44, 8, 6), PALM(-0.18, 0.02, 1.28, 156, 44, 10, 6)}},
    {0.51f, 162, 0.44f, 1.54f, 1.53f, {{0.1f, -0.56f, 0.26f}, {-0.11f, -0.66f, 0.12f}}, {ARM(88, 26, 96), ARM(92, 22, 100)}},
    {0.61f, 216, 0.2f, 1.88f, 1.84f, {{0.11f, -0.44f, 0.24f}, {-0.12f, -0.56f, 0.22f}}, {ARM(56, 24, 70), ARM(60, 22, 72)}},
    {0.71f, 268, 0.135f, 2.14f, 2.14f, {{0.12f, -0.38f, 0.16f}, {-0.12f, -0.48f, 0.2f}}, {ARM(58, 20, 50), ARM(62, 18, 50)}},
};

static const KeyPose RISE[] = {
    {AT(0.83, 0, 2.47), .pose = {TRUNK(0, 0.24, 2.42, 350, 412, 398), .knees_out = 14,
        .arms = {ARM(104, 14, 30), ARM(96, 16, 36)}, LEFT_FOOT(0.13, 0, 2.76, 372), RIGHT_FOOT(-0.13, 0, 2.92, 360)}},
    {AT(0.97, 0, 2.79), .pose = {TRUNK(-0.02, 0.48, 2.73, 392, 422, 380), .knees_out = 10,
        .arms = {ARM(72, 14, 44), ARM(62, 16, 50)}, LEFT_FOOT(0.13, 0, 2.76, 400), RIGHT_FOOT(-0.13, 0, 2.92, 360)}},
    {AT(1.12, 0, 3.08), .pose = {TRUNK(-0.03, 0.76, 3.04, 386, 398, 370), .chest.yaw = 6,
        .arms = {ARM(8, 12, 52), ARM(46, 8, 62)}, LEFT_FOOT(0.12, 0.13, 3.1, 388), RIGHT_FOOT(-0.13, 0, 2.92, 374)}},
    {AT(1.3, 0, 3.33), .pose = {TRUNK(0, 0.9, 3.3, 370, 376, 364), .chest.yaw = 6,
        .arms = {ARM(-8, 6, 28), ARM(24, 4, 42)}, LEFT_FOOT(0.13, 0, 3.56, 360), RIGHT_FOOT(-0.13, 0.03, 2.98, 406)}},
    {AT(1.43, 0, 3.42), .pose = {TRUNK(0.03, 0.95, 3.41, 364, 367, 362), .arms = {ARM(-2, 3, 16), ARM(10, 2, 24)},
        LEFT_FOOT(0.13, 0, 3.56, 360), RIGHT_FOOT(-0.13, 0.07, 3.32, 380)}},
    {AT(1.57, 0, 3.46), .pose = {TRUNK(0.02, 0.97, 3.47, 360, 358, 359), .arms = {ARM(3, 1, 6), ARM(2, 1, 8)},
        LEFT_FOOT(0.13, 0, 3.56, 360), RIGHT_FOOT(-0.13, 0, 3.56, 360)}},
    {AT(1.9, 0, 3.46), .pose = {TRUNK(0, 0.98, 3.46, 360, 360, 360),
        LEFT_FOOT(0.13, 0, 3.56, 360), RIGHT_FOOT(-0.13, 0, 3.56, 360)}},
};
// clang-format on

static KeyPose tuck_key(const Tuck *tuck)
{
    KeyPose key = {AT(tuck->time, 0, tuck->root),
                   .pose = {TRUNK(0, (double)tuck->height, tuck->travel, tuck->turn + 20, tuck->turn + 92,
                                  tuck->turn + 136),
                            .head.roll = -12, .airborne = 1}};
    const Quat rotation = quat_from_axis_angle(VEC3_LEFT, tuck->turn * DEGREES);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Vec3 ankle =
            vec3_add(vec3(0, tuck->height, tuck->travel), quat_rotate(rotation, tuck->ankles[side]));
        key.pose.feet[side] = sole_from_ankle(vec3_sub(ankle, sole_standing(side).ball), 0, tuck->turn + 45);
        key.pose.arms[side] = tuck->arms[side];
    }
    return key;
}

void catalog_add_roll(Arena *arena, Starter *starter)
{
    KeyPose keys[COUNT_OF(DIVE) + COUNT_OF(TUCKS) + COUNT_OF(RISE)];
    int count = 0;
    for (int i = 0; i < COUNT_OF(DIVE); i++)
        keys[count++] = DIVE[i];
    for (int i = 0; i < COUNT_OF(TUCKS); i++)
        keys[count++] = tuck_key(&TUCKS[i]);
    for (int i = 0; i < COUNT_OF(RISE); i++)
        keys[count++] = RISE[i];
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const KeyedClip clip = {KEY_POSES(keys), .tags = TAG_FIDGET | TAG_IDLE,
                                .mirrored = side == SIDE_RIGHT, .brisk = true, .overlaps = true};
        Take take = keyed_take(arena, starter->rig, &clip);
        *ARENA_PUSH(arena, take.events, take.event_count) = (TakeNotify){ROLL_LANDING_EVENT, LANDING_TIME, 0};
        *ARENA_PUSH(arena, take.events, take.event_count) = (TakeNotify){ROLL_RELEASE_EVENT, RELEASE_TIME, 0};
        starter_add(arena, starter, take, "roll", foot_name(side));
    }
}
