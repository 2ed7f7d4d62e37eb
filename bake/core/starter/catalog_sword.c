/// Key poses for cuts with a sword in the right hand. Each clip starts and ends on guard, with the feet where
/// they stand at ease, and each cut passes through a chest 1.1 m in front of the root.
#include "core/starter/catalog.h"
#include "core/starter/key_positions.h"

/// Keys are timed in frames at this rate, so that a section starts and ends exactly on one.
static const float KEY_RATE = 2 * TAKE_RATE;

/// The elbow points the first way in the sword's frame, as it does when the forearm is not twisted, and is
/// drawn the second way in the clip's: out and down.
static const Vec3 UNTWISTED_ELBOW = {0, -0.9f, 0.4f};
static const Vec3 ELBOW_BIAS = {-0.5f, -0.55f, -0.1f};

/// The sword's rotation is a swing within a plane, in degrees. While only the swing grows, the edge leads.
typedef struct Blade {
    float yaw;   ///< Turns the plane to the left.
    float tilt;  ///< Leans the plane from the vertical: 90 is a level forehand, and -90 a level backhand.
    float swing; ///< At 0 the blade points up the plane, and at 90 forward.
} Blade;

typedef struct SwordKey {
    int frame;
    Vec3 root;
    Vec3 hand; ///< Metres from the right shoulder.
    Blade blade;
    ControlPose pose; ///< Its hips are measured from the root, and its feet from where they first stood.
} SwordKey;

/// A window in frames, from the start of its cut.
typedef struct Frames {
    int from;
    int to;
} Frames;

typedef struct SwordCut {
    const char *name;
    const SwordKey *keys; ///< They follow on from the pose before, which is frame 0.
    int key_count;
    Frames approach; ///< Empty for a cut that is made in place.
    Frames hit;
} SwordCut;

// clang-format off
/// Opens a key: its frame, the root's height and travel, the hand and the blade.
#define CUT(frame, y, z, hand_x, hand_y, hand_z, yaw, tilt, swing) \
    frame, POSITION(0, y, z), POSITION(hand_x, hand_y, hand_z), {yaw, tilt, swing}
/// The hips' offset, the yaw and pitch of the pelvis, and the chest's angles. The eyes stay on the target,
/// and the knees open as the hips sink.
#define BODY(x, y, z, pelvis_yaw, pelvis_pitch, chest_yaw, chest_pitch, chest_roll) \
    .hips = POSITION(x, y, z), .pelvis = {pelvis_yaw, pelvis_pitch, 0}, .chest = {chest_yaw, chest_pitch, chest_roll}, \
    .head = {0.2f * (chest_yaw), 0.35f * (chest_pitch), 0.3f * (chest_roll)}, .knees_out = -60 * (float)(y)
/// The free arm's angles, and how far the sword arm's shoulder is raised and brought forward.
#define ARMS(raised, out, bent, shrugged, hunched) \
    .arms = {{.swing = (raised), .spread = (out), .elbow = (bent), .grip = 0.5f}, \
             {.shrug = (shrugged), .hunch = (hunched), .grip = 0.9f}}
#define LEFT(y, z, yaw, pitch) .feet[SIDE_LEFT] = {POSITION(0, y, z), yaw, pitch}
#define RIGHT(y, z, yaw, pitch) .feet[SIDE_RIGHT] = {POSITION(0, y, z), yaw, pitch}

static const SwordKey GUARD =
    {CUT(0, 0, 0, 0, -0.31, 0.36, 8, 0, 42), {BODY(0, -0.03, 0, 0, 4, 6, 6, 0), ARMS(6, 6, 30, 0, 0)}};

/// A forehand from above the right shoulder down to the left, on a step of the right foot.
static const SwordKey FOREHAND[] = {
    {CUT(8, 0, 0.01, -0.2, 0, 0.27, -22, 16, -12), {BODY(0.04, -0.06, -0.01, -14, 4, -26, 3, 0), ARMS(34, 14, 50, 4, -4),
        RIGHT(0, 0, 0, 14)}},
    {CUT(15, 0, 0.13, -0.2, 0.26, 0.02, -18, 40, -76), {BODY(0.05, -0.05, -0.02, -12, 2, -46, -2, -4), ARMS(58, 26, 46, 12, -10),
        RIGHT(0.08, 0.27, 0, 8)}},
    {CUT(21, 0, 0.33, -0.2, 0.23, 0.27, 0, 50, -32), {BODY(0.02, -0.1, -0.05, 12, 5, -22, 6, -2), ARMS(30, 26, 62, 12, 0),
        LEFT(0, 0, 6, 8), RIGHT(0, 0.68, 0, -14)}},
    {CUT(25, 0, 0.44, 0.11, -0.02, 0.57, 4, 52, 70), {BODY(-0.02, -0.14, -0.07, 25, 8, 12, 12, -2), ARMS(-6, 20, 74, 4, 10),
        LEFT(0, 0, 12, 18), RIGHT(0, 0.68, 0, 0)}},
    {CUT(29, 0, 0.47, 0.35, -0.3, 0.36, 12, 54, 112), {BODY(-0.03, -0.17, -0.06, 30, 10, 38, 17, 3), ARMS(-26, 22, 66, 0, 16),
        LEFT(0, 0, 16, 24), RIGHT(0, 0.68, 0, 0)}},
    {CUT(34, 0, 0.47, 0.39, -0.41, 0.13, 40, 52, 114), {BODY(-0.04, -0.17, -0.05, 31, 10, 51, 17, 6), ARMS(-32, 24, 56, 0, 18),
        LEFT(0, 0, 16, 26), RIGHT(0, 0.68, 0, 0)}},
    {CUT(40, 0, 0.47, 0.38, -0.37, 0.12, 58, 34, 92), {BODY(-0.04, -0.15, -0.03, 30, 9, 53, 13, 5), ARMS(-26, 22, 54, 0, 16),
        LEFT(0, 0, 16, 28), RIGHT(0, 0.68, 0, 0)}},
};

/// A level backhand from the left shoulder, on a step of the left foot.
static const SwordKey BACKHAND[] = {
    {CUT(7, 0, 0.56, 0.35, -0.17, 0.16, 76, -14, 44), {BODY(-0.06, -0.12, -0.03, 27, 8, 57, 9, 4), ARMS(-18, 22, 56, 3, 16),
        LEFT(0.05, 0.2, 14, 42), RIGHT(0, 0.68, 0, 0)}},
    {CUT(14, 0, 0.72, 0.34, -0.03, 0.14, 98, -66, 16), {BODY(-0.05, -0.08, -0.02, 13, 5, 58, 5, 2), ARMS(-12, 22, 62, 8, 18),
        LEFT(0.08, 0.86, 6, 10), RIGHT(0, 0.68, 0, 0)}},
    {CUT(19, 0, 0.92, 0.29, -0.03, 0.35, 0, -82, -20), {BODY(-0.02, -0.11, -0.05, -9, 6, 33, 7, 2), ARMS(-10, 26, 60, 6, 14),
        LEFT(0, 1.26, 0, -14), RIGHT(0, 0.68, -6, 10)}},
    {CUT(23, 0, 1.04, -0.02, -0.04, 0.59, 0, -85, 62), {BODY(0.02, -0.14, -0.07, -22, 8, 2, 10, 0), ARMS(-6, 40, 46, 4, 6),
        LEFT(0, 1.26, 0, 0), RIGHT(0, 0.68, -12, 20)}},
    {CUT(27, 0, 1.07, -0.43, -0.05, 0.42, 0, -86, 114), {BODY(0.03, -0.16, -0.06, -28, 8, -28, 10, -3), ARMS(4, 48, 38, 4, -6),
        LEFT(0, 1.26, 0, 0), RIGHT(0, 0.68, -16, 26)}},
    {CUT(32, 0, 1.07, -0.59, -0.05, 0.08, 0, -86, 146), {BODY(0.04, -0.16, -0.05, -30, 8, -44, 8, -5), ARMS(16, 44, 40, 4, -12),
        LEFT(0, 1.26, 0, 0), RIGHT(0, 0.68, -16, 28)}},
    {CUT(38, 0, 1.07, -0.52, -0.03, 0.02, -84, -58, 42), {BODY(0.04, -0.14, -0.03, -29, 7, -46, 6, -4), ARMS(24, 36, 46, 5, -12),
        LEFT(0, 1.26, 0, 0), RIGHT(0, 0.68, -16, 30)}},
};

/// Straight down from over the head, on a lunge of the right foot.
static const SwordKey OVERHEAD[] = {
    {CUT(9, 0, 1.17, -0.29, 0.24, 0.1, -58, -10, -24), {BODY(0.06, -0.09, -0.04, -24, 4, -42, 0, -4), ARMS(48, 24, 50, 10, -10),
        LEFT(0, 1.26, 0, 0), RIGHT(0.06, 0.88, -12, 44)}},
    {CUT(19, 0, 1.35, -0.06, 0.43, -0.03, -12, 8, -100), {BODY(0.05, -0.03, -0.02, -8, -3, -28, -11, -5), ARMS(76, 18, 36, 20, -6),
        LEFT(0, 1.26, 0, 6), RIGHT(0.17, 1.56, -2, 6)}},
    {CUT(25, 0, 1.6, 0, 0.45, 0.23, 0, 8, -46), {BODY(0.02, -0.12, -0.05, 12, 5, -9, 2, -3), ARMS(44, 22, 56, 18, 4),
        LEFT(0, 1.26, 6, 16), RIGHT(0, 2.02, 0, -16)}},
    {CUT(29, 0, 1.74, 0.09, 0.1, 0.58, 0, 6, 48), {BODY(-0.02, -0.2, -0.07, 22, 12, 14, 18, 2), ARMS(0, 22, 66, 8, 12),
        LEFT(0, 1.26, 10, 28), RIGHT(0, 2.02, 0, 0)}},
    {CUT(33, 0, 1.79, 0.1, -0.39, 0.43, 4, 10, 104), {BODY(-0.03, -0.27, -0.07, 24, 18, 23, 33, 6), ARMS(-24, 24, 50, 0, 16),
        LEFT(0, 1.26, 12, 36), RIGHT(0, 2.02, 0, 0)}},
    {CUT(40, 0, 1.79, 0.12, -0.5, 0.29, 10, 12, 116), {BODY(-0.03, -0.29, -0.05, 24, 20, 26, 38, 8), ARMS(-30, 26, 40, 0, 16),
        LEFT(0, 1.26, 12, 40), RIGHT(0, 2.02, 0, 0)}},
    {CUT(50, 0, 1.79, 0.1, -0.48, 0.28, 10, 10, 106), {BODY(-0.03, -0.25, -0.04, 22, 17, 23, 31, 6), ARMS(-18, 22, 40, 0, 12),
        LEFT(0, 1.26, 12, 38), RIGHT(0, 2.02, 0, 0)}},
};

/// A step, a leap off the left foot, and a cut from over the head that falls with the landing. From frame 27
/// to 65 the root flies as a thrown body does.
static const SwordKey LEAP[] = {
    {CUT(9, 0, 0.08, -0.14, -0.4, 0.2, -14, 8, 56), {BODY(-0.04, -0.09, 0, -6, 10, -12, 15, 0), ARMS(10, 10, 44, 0, -4),
        LEFT(0.07, 0.2, 0, 6), RIGHT(0, 0, 0, 4)}},
    {CUT(18, 0, 0.3, -0.24, -0.3, 0.16, -30, 14, 40), {BODY(0.02, -0.23, 0, -14, 20, -26, 28, -6), ARMS(-8, 16, 50, 0, -8),
        LEFT(0, 0.46, 0, 0), RIGHT(0, 0, 0, 40)}},
    {CUT(27, 0, 0.64, -0.18, 0.16, 0.27, -18, 12, -26), {BODY(0.03, 0.03, 0, 2, 6, -18, 8, -2), ARMS(66, 16, 54, 10, -4),
        LEFT(0, 0.46, 0, 50), RIGHT(0.3, 0.66, 0, 36)}},
    {CUT(30, 0.145, 0.76, -0.14, 0.28, 0.2, -16, 10, -50), {BODY(0.03, 0.04, 0, 3, 3, -20, 3, -3), ARMS(78, 18, 50, 14, -5),
        .airborne = 1, LEFT(0.17, 0.5, 0, 58), RIGHT(0.53, 0.88, 0, 30)}},
    {CUT(37, 0.388, 1.04, -0.08, 0.41, 0.03, -14, 8, -90), {BODY(0.02, 0.03, 0, 2, -2, -25, -8, -4), ARMS(86, 22, 40, 20, -8),
        .airborne = 1, LEFT(0.55, 0.64, 0, 70), RIGHT(0.82, 1.26, 0, 20)}},
    {CUT(46, 0.5, 1.42, -0.05, 0.41, -0.08, -12, 8, -116), {BODY(0.01, 0.02, -0.02, 0, -5, -28, -15, -5), ARMS(84, 24, 32, 22, -8),
        .airborne = 1, LEFT(0.8, 0.96, 0, 76), RIGHT(0.88, 1.68, 0, 12)}},
    {CUT(55, 0.388, 1.81, -0.03, 0.46, 0.02, -6, 8, -98), {BODY(0, 0, -0.04, 8, 0, -20, -8, -4), ARMS(66, 24, 42, 22, -4),
        .airborne = 1, LEFT(0.58, 1.42, 4, 60), RIGHT(0.57, 2.13, 0, 0)}},
    {CUT(62, 0.145, 2.1, 0.02, 0.43, 0.28, 0, 7, -36), {BODY(0, -0.05, -0.05, 16, 7, -2, 6, -1), ARMS(34, 24, 58, 16, 6),
        .airborne = 1, LEFT(0.22, 1.76, 8, 38), RIGHT(0.18, 2.44, 0, -8)}},
    {CUT(65, 0, 2.24, 0.1, 0.2, 0.54, 0, 6, 34), {BODY(-0.01, -0.09, -0.07, 20, 11, 11, 16, 2), ARMS(8, 24, 64, 10, 12),
        LEFT(0.03, 1.83, 10, 32), RIGHT(0, 2.5, 0, -8)}},
    {CUT(69, 0, 2.31, 0.1, -0.33, 0.48, 4, 10, 94), {BODY(-0.02, -0.27, -0.07, 22, 20, 21, 33, 6), ARMS(-18, 30, 52, 0, 16),
        LEFT(0, 1.84, 10, 36), RIGHT(0, 2.5, 0, 0)}},
    {CUT(77, 0, 2.32, 0.12, -0.48, 0.32, 10, 12, 108), {BODY(-0.03, -0.38, -0.06, 22, 26, 25, 44, 9), ARMS(-26, 36, 38, 0, 16),
        LEFT(0, 1.84, 10, 46), RIGHT(0, 2.5, 0, 0)}},
    {CUT(90, 0, 2.32, 0.1, -0.48, 0.29, 10, 10, 104), {BODY(-0.03, -0.3, -0.05, 20, 20, 22, 34, 6), ARMS(-14, 26, 40, 0, 12),
        LEFT(0, 1.84, 10, 42), RIGHT(0, 2.5, 0, 0)}},
};

/// A nearly level forehand that leaves the hips and the legs as they are on guard.
static const SwordKey SWIPE[] = {
    {CUT(7, 0, 0, -0.26, -0.1, 0.24, -34, 20, 6), {BODY(0, -0.03, 0, 0, 4, -18, 3, 0), ARMS(28, 14, 50, 3, -4)}},
    {CUT(13, 0, 0, -0.33, 0.08, 0.02, -20, 60, -54), {BODY(0, -0.03, 0, 0, 4, -38, 1, -2), ARMS(48, 24, 52, 8, -10)}},
    {CUT(18, 0, 0, -0.27, 0.02, 0.33, 0, 72, -14), {BODY(0, -0.03, 0, 0, 4, -16, 6, 0), ARMS(24, 22, 64, 6, 0)}},
    {CUT(22, 0, 0, 0.07, -0.11, 0.57, 0, 74, 68), {BODY(0, -0.03, 0, 0, 4, 14, 10, 0), ARMS(-4, 18, 72, 2, 12)}},
    {CUT(26, 0, 0, 0.39, -0.21, 0.38, 8, 74, 108), {BODY(0, -0.03, 0, 0, 4, 34, 11, 3), ARMS(-20, 20, 66, 0, 18)}},
    {CUT(32, 0, 0, 0.44, -0.28, 0.22, 44, 60, 94), {BODY(0, -0.03, 0, 0, 4, 42, 10, 4), ARMS(-22, 20, 56, 0, 18)}},
    {CUT(42, 0, 0, 0.18, -0.3, 0.35, 32, 18, 60), {BODY(0, -0.03, 0, 0, 4, 22, 8, 2), ARMS(-6, 12, 40, 0, 8)}},
};
static const int SWIPE_FRAMES = 54;

#define CUT_KEYS(table) table, COUNT_OF(table)
static const SwordCut COMBO[] = {
    {"first", CUT_KEYS(FOREHAND), {6, 25}, {23, 29}},
    {"second", CUT_KEYS(BACKHAND), {0, 23}, {21, 27}},
    {"third", CUT_KEYS(OVERHEAD), {0, 29}, {27, 33}},
};
static const SwordCut LEAP_CUT = {"sword.leap", CUT_KEYS(LEAP), {18, 65}, {64, 70}};
static const SwordCut SWIPE_CUT = {"sword.swipe", CUT_KEYS(SWIPE), .hit = {20, 26}};

/// The way back from the end of a cut: the body rises over the front foot, and the rear one is drawn up to it.
static const struct {
    int frame;
    float body;  ///< How far the body has come back to the guard, from 0 to 1.
    float foot;  ///< The same for the rear foot.
    float lift;  ///< The rear foot's height, in metres.
    float shift; ///< Metres by which the hips move toward the front foot's side.
} RECOVERY[] = {{9, 0.24f, 0, 0, 0.015f}, {19, 0.62f, 0.5f, 0.06f, 0.035f}, {30, 0.92f, 1, 0, 0.02f}, {42, 1, 1, 0, 0}};
// clang-format on

static const int CANCEL_DELAY = 1; ///< Frames from the end of a hit until the cut may be cancelled.

/// A clip's keys and notifies so far.
typedef struct Sequence {
    Arena *arena;
    KeyPose *keys;
    TakeNotify *events;
    TakeSection *sections;
    int key_count;
    int event_count;
    int section_count;
    int frame;    ///< That of the last key.
    float origin; ///< How far along +Z the body last stood on guard, in metres.
} Sequence;

static float seconds(int frame)
{
    return (float)frame / KEY_RATE;
}

static KeyPose key_of(const Sequence *sequence, const SwordKey *given)
{
    const Blade blade = given->blade;
    const Quat plane = quat_mul(quat_from_yaw(blade.yaw * DEGREES),
                                quat_from_axis_angle(VEC3_FORWARD, blade.tilt * DEGREES));
    KeyPose key = {.root = given->root, .pose = given->pose, .prop.position = given->hand};
    key.prop.rotation = quat_mul(plane, quat_from_axis_angle(VEC3_LEFT, blade.swing * DEGREES));
    key.prop.elbows[SIDE_RIGHT] = vec3_add(ELBOW_BIAS, quat_rotate(key.prop.rotation, UNTWISTED_ELBOW));
    key.root.z += sequence->origin;
    key.pose.hips = vec3_add(key.pose.hips, key.root);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        key.pose.feet[side].ball.z += sequence->origin;
    return key;
}

static void add_key(Sequence *sequence, KeyPose key, int frame)
{
    key.time = seconds(frame);
    sequence->frame = frame;
    *ARENA_PUSH(sequence->arena, sequence->keys, sequence->key_count) = key;
}

static Sequence on_guard(Arena *arena)
{
    Sequence sequence = {.arena = arena};
    add_key(&sequence, key_of(&sequence, &GUARD), 0);
    return sequence;
}

static void add_window(Sequence *sequence, const char *name, int start, Frames window)
{
    if (window.to > window.from)
        *ARENA_PUSH(sequence->arena, sequence->events, sequence->event_count) =
            (TakeNotify){name, seconds(start + window.from), seconds(window.to - window.from)};
}

/// Names the frames from `start` to the last key.
static void add_section(Sequence *sequence, const char *name, int start, const char *next)
{
    *ARENA_PUSH(sequence->arena, sequence->sections, sequence->section_count) =
        (TakeSection){name, seconds(start), seconds(sequence->frame), next};
}

static void add_motion(Sequence *sequence, const SwordCut *cut)
{
    const int start = sequence->frame;
    for (const SwordKey *key = cut->keys; key < cut->keys + cut->key_count; key++)
        add_key(sequence, key_of(sequence, key), start + key->frame);
}

static void add_cut(Sequence *sequence, const SwordCut *cut)
{
    add_window(sequence, "approach", sequence->frame, cut->approach);
    add_window(sequence, "hit", sequence->frame, cut->hit);
    add_motion(sequence, cut);
}

static void add_recovery(Sequence *sequence)
{
    const int start = sequence->frame;
    const KeyPose from = sequence->keys[sequence->key_count - 1];
    const Sole *feet = from.pose.feet;
    const Side front = feet[SIDE_LEFT].ball.z > feet[SIDE_RIGHT].ball.z ? SIDE_LEFT : SIDE_RIGHT;
    const Side rear = side_other(front);
    sequence->origin = feet[front].ball.z;
    const KeyPose guard = key_of(sequence, &GUARD);
    for (int i = 0; i < COUNT_OF(RECOVERY); i++) {
        KeyPose key = key_pose_mix(from, 1 - RECOVERY[i].body, guard, RECOVERY[i].body);
        key.pose.feet[front] = feet[front];
        key.pose.feet[rear] =
            key_pose_mix(from, 1 - RECOVERY[i].foot, guard, RECOVERY[i].foot).pose.feet[rear];
        key.pose.feet[rear].ball.y = RECOVERY[i].lift;
        key.pose.hips.x += side_sign(front) * RECOVERY[i].shift;
        add_key(sequence, key, start + RECOVERY[i].frame);
    }
}

static void finish(Starter *starter, const Sequence *sequence, const char *name)
{
    const KeyedClip clip = {sequence->keys, sequence->key_count, .fine = true, .grasp = &HILT_GRASP};
    Take take = keyed_take(sequence->arena, starter->rig, &clip);
    take.events = sequence->events;
    take.event_count = sequence->event_count;
    take.sections = sequence->sections;
    take.section_count = sequence->section_count;
    starter_add_montage(sequence->arena, starter, take, name);
}

static const char *recovery_name(Arena *arena, const SwordCut *cut)
{
    return arena_format(arena, "%s.recover", cut->name);
}

static void add_recovery_section(Sequence *sequence, const SwordCut *cut)
{
    const int start = sequence->frame;
    add_recovery(sequence);
    add_section(sequence, recovery_name(sequence->arena, cut), start, NULL);
}

/// The three cuts and the last one's recovery come first. Each other recovery follows a repeat of the cuts
/// before it, which is in no section: retargeting smooths over time, so the clip must never jump.
static void add_combo(Arena *arena, Starter *starter)
{
    const SwordCut *last = &COMBO[COUNT_OF(COMBO) - 1];
    Sequence sequence = on_guard(arena);
    for (const SwordCut *cut = COMBO; cut <= last; cut++) {
        const int start = sequence.frame;
        add_cut(&sequence, cut);
        add_window(&sequence, "cancel", start, (Frames){cut->hit.to + CANCEL_DELAY, sequence.frame - start});
        add_section(&sequence, cut->name, start, recovery_name(arena, cut));
    }
    add_recovery_section(&sequence, last);
    for (const SwordCut *cut = COMBO; cut < last; cut++) {
        for (const SwordCut *repeat = COMBO; repeat <= cut; repeat++)
            add_motion(&sequence, repeat);
        add_recovery_section(&sequence, cut);
    }
    finish(starter, &sequence, "sword.combo");
}

void catalog_add_sword(Arena *arena, Starter *starter)
{
    add_combo(arena, starter);

    Sequence leap = on_guard(arena);
    add_cut(&leap, &LEAP_CUT);
    add_recovery(&leap);
    finish(starter, &leap, LEAP_CUT.name);

    Sequence swipe = on_guard(arena);
    add_cut(&swipe, &SWIPE_CUT);
    add_key(&swipe, key_of(&swipe, &GUARD), SWIPE_FRAMES);
    finish(starter, &swipe, SWIPE_CUT.name);
}
