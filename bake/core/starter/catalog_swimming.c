/// Key poses for swimming. Both loops stay on the spot, with the water's surface 1.4 m above the root.
#include "core/starter/catalog.h"
#include "core/starter/key_positions.h"

/// A foot in the water, given for the left side.
typedef struct Kick {
    Vec3 ankle; ///< From the hips.
    float yaw;
    float pitch;
} Kick;

/// A moment of a stroke, in which the arms mirror each other.
typedef struct Stroke {
    float time;
    ControlPose trunk;
    Arm arm;
    Kick feet[SIDE_COUNT];
} Stroke;

// clang-format off
/// A flat hand, as a paddle.
#define PADDLE(raised, out, turned, bent, palm_turn, shrugged) \
    {.swing = (raised), .spread = (out), .twist = (turned), .elbow = (bent), .palm = (palm_turn), \
     .shrug = (shrugged), .grip = -0.7f}
#define BOTH_FEET(x, y, z, yaw, pitch) {{POSITION(x, y, z), yaw, pitch}, {POSITION(x, y, z), yaw, pitch}}

/// Glide; sweep the hands out, then in, which lifts the head; draw up the heels; and kick as the arms shoot forward.
static const Stroke BREASTSTROKE[] = {
    {0, {TRUNK(0, 1.24, -0.2, 79, 73, 30)}, PADDLE(155, -14, 0, -8, 70, 18), BOTH_FEET(0.07, -0.13, -0.885, 0, 146)},
    {0.25f, {TRUNK(0, 1.24, -0.2, 79, 72, 28)}, PADDLE(151, 8, 6, -6, 104, 18), BOTH_FEET(0.07, -0.11, -0.888, 0, 148)},
    {0.48f, {TRUNK(0, 1.22, -0.2, 76, 68, 26)}, PADDLE(124, 42, 26, 26, 90, 12), BOTH_FEET(0.075, -0.13, -0.88, 0, 146)},
    {0.68f, {TRUNK(0, 1.17, -0.18, 68, 54, 12)}, PADDLE(70, 44, 30, 84, 40, 6), BOTH_FEET(0.09, -0.13, -0.83, 0, 146)},
    {0.86f, {TRUNK(0, 1.14, -0.17, 62, 50, 10), .knees_out = 10}, PADDLE(36, 10, 18, 104, 0, 8),
     BOTH_FEET(0.13, -0.02, -0.55, 6, 158)},
    {1.04f, {TRUNK(0, 1.17, -0.2, 68, 64, 26), .knees_out = 12}, PADDLE(94, 0, 10, 62, 36, 12),
     BOTH_FEET(0.25, -0.03, -0.38, 30, 122)},
    {1.2f, {TRUNK(0, 1.21, -0.21, 75, 70, 30), .knees_out = 6}, PADDLE(146, -12, 2, 6, 62, 18),
     BOTH_FEET(0.39, -0.17, -0.69, 26, 100)},
    {1.36f, {TRUNK(0, 1.235, -0.2, 78, 73, 32)}, PADDLE(154, -14, 0, -7, 68, 18), BOTH_FEET(0.17, -0.18, -0.87, 6, 132)},
    {1.6f, {TRUNK(0, 1.24, -0.2, 79, 73, 30)}, PADDLE(155, -14, 0, -8, 70, 18), BOTH_FEET(0.07, -0.13, -0.885, 0, 146)},
};

/// Each foot circles in turn: up under the seat, out, forward and down. The hands scull out and in.
#define DRAWN_UP {POSITION(0.17, -0.52, -0.14), 10, 56}
#define TURNED_OUT {POSITION(0.33, -0.58, 0.06), 34, 10}
#define PRESSED {POSITION(0.22, -0.79, 0.14), 14, 26}
#define TRAILING {POSITION(0.12, -0.75, -0.1), 0, 58}

static const Stroke TREADING[] = {
    {0, {TRUNK(0, 0.93, -0.06, 10, 14, 0), .pelvis.roll = 3, .knees_out = 20}, PADDLE(50, 20, 36, 52, 50, 4), {DRAWN_UP, PRESSED}},
    {0.4f, {TRUNK(0.01, 0.95, -0.06, 9, 12, -2), .knees_out = 20}, PADDLE(44, 40, 14, 40, 92, 4), {TURNED_OUT, TRAILING}},
    {0.8f, {TRUNK(0, 0.93, -0.06, 10, 12, -1), .pelvis.roll = -3, .knees_out = 20}, PADDLE(32, 56, 2, 26, 70, 6), {PRESSED, DRAWN_UP}},
    {1.2f, {TRUNK(-0.01, 0.95, -0.06, 9, 13, -2), .knees_out = 20}, PADDLE(42, 40, 24, 44, 26, 4), {TRAILING, TURNED_OUT}},
    {1.6f, {TRUNK(0, 0.93, -0.06, 10, 14, 0), .pelvis.roll = 3, .knees_out = 20}, PADDLE(50, 20, 36, 52, 50, 4), {DRAWN_UP, PRESSED}},
};
// clang-format on

static KeyPose stroke_key(const Stroke *stroke)
{
    KeyPose key = {stroke->time, .pose = stroke->trunk};
    key.pose.airborne = 1;
    const Vec3 hips = vec3_add(mannequin_position(BONE_HIPS), key.pose.hips);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Kick *kick = &stroke->feet[side];
        const Sole standing = sole_standing(side);
        const Vec3 ankle = vec3_sub(vec3_add(hips, vec3_on(side, kick->ankle)), standing.ball);
        key.pose.feet[side] = sole_from_ankle(ankle, side_sign(side) * kick->yaw, kick->pitch);
        key.pose.feet[side].yaw -= standing.yaw;
        key.pose.arms[side] = stroke->arm;
    }
    return key;
}

static void add(Arena *arena, Starter *starter, const Stroke *strokes, int count, const char *role)
{
    KeyPose *keys = ARENA_ARRAY(arena, KeyPose, count);
    for (int i = 0; i < count; i++)
        keys[i] = stroke_key(&strokes[i]);
    const KeyedClip clip = {keys, count, .loops = true};
    starter_add_for_games(arena, starter, keyed_take(arena, starter->rig, &clip), role);
}

void catalog_add_swimming(Arena *arena, Starter *starter)
{
    add(arena, starter, TREADING, COUNT_OF(TREADING), "swim_idle");
    add(arena, starter, BREASTSTROKE, COUNT_OF(BREASTSTROKE), "swim_forward");
}
