// Each overlay pose positions its prop, and IK then brings the hands to their grasps on it.
#include "core/starter/overlay_poses.h"

#include "core/starter/keyed.h"

#include <string.h>

typedef struct HoldPose {
    ControlPose body;
    Vec3 position;                   ///< The prop's position when standing.
    Vec3 angles;                     ///< The prop's rotation, as socket_rotation takes it.
    const Grasp *grasps[SIDE_COUNT]; ///< An arm with no grasp keeps its control pose.
    Vec3 elbows[SIDE_COUNT];         ///< The direction in which each elbow points.
    const LayerEdit *layers;
} HoldPose;

typedef struct OverlayPoses {
    const char *name;
    const char *prop;
    int hand;
    const HoldPose *holds[WEAPON_STANCES];
    float crouch_lift; ///< Keeps a low load off the knees.
} OverlayPoses;

/// Someone who crouches with full hands keeps the chest higher than CROUCHED does.
static const float CROUCH_STRAIGHTENING = 17;

#define LAYERS(...)     \
    (const LayerEdit[]) \
    {                   \
        __VA_ARGS__,    \
        {               \
            0           \
        }               \
    }
#define STANCE     \
    {"pelvis", 1}, \
    {              \
        "legs", 1  \
    }
#define GRIPS(left, right) .arms = {{.grip = (left)}, {.grip = (right)}}

// clang-format off
static const HoldPose MASCULINE = {
    {.hips.y = -0.008f, .chest.pitch = -4, .head.pitch = 2,
     .feet = {{{0.045f, 0, 0}, 7, 0}, {{-0.045f, 0, 0}, -4, 0}},
     BOTH_ARMS(.swing = -2, .spread = 9, .twist = 16, .elbow = 12, .shrug = 3, .hunch = -3, .grip = 0.75f)},
    .layers = LAYERS(STANCE)};

static const HoldPose FEMININE = {
    {.hips = {-0.03f, -0.003f, 0}, .pelvis = {0, 3, -4}, .chest = {0, -4, 1}, .head = {0, 0, 2},
     .feet = {{{-0.02f, 0, 0.02f}, 0, 0}, {{0.03f, 0, 0}, 0, 0}},
     BOTH_ARMS(.swing = -5, .spread = 1, .twist = -32, .elbow = 6, .shrug = -3, .hunch = -6, .palm = 35,
               .wrist = -18, .grip = -0.25f)},
    .layers = LAYERS(STANCE, {"arm.left.motion", 0.85f}, {"arm.right.motion", 0.85f})};

static const Grasp WOUND = {{0, 0, 0}, {-1, -0.15f, -0.15f}, {0, 1, 0}};
static const HoldPose INJURED = {
    {.hips = {0, -0.02f, -0.03f}, .pelvis.pitch = 4, .chest = {-6, 17, 5}, .head = {0, 14, 3},
     .arms = {{.hunch = 14, .shrug = 3, .grip = -0.1f}, {.swing = 14, .elbow = 6, .shrug = -4, .hunch = 6}}},
    {-0.02f, 1.09f, 0.118f}, .grasps = {&WOUND}, .elbows = {{1, -0.4f, 0}},
    .layers = LAYERS(STANCE, {"arm.left.motion", 0}, {"arm.right.motion", 0.85f}, {"spine.motion", 0.8f})};

static const Grasp TIED[] = {{{0.03f, 0, 0.08f}, {0.08f, 0, 1}, {0, 1, 0}},
                             {{-0.03f, 0, 0.08f}, {-0.08f, 0, 1}, {0, 1, 0}}};
static const HoldPose HANDS_TIED = {
    {.chest.pitch = 5, .head.pitch = 10, BOTH_ARMS(.hunch = 12, .grip = 0.4f)},
    {0, 1.01f, 0.22f}, {0, -42, 0}, {&TIED[0], &TIED[1]}, {{1, 0, -0.5f}, {-1, 0, -0.5f}}, NULL};

// The rifle's own clips hold it already, so any of their arms' motion would raise it twice over.
static const HoldPose RIFLE_RELAXED = {
    {.chest = {-8, 1, 0}, .arms = {{.hunch = 8, .grip = 0.5f}, {.grip = 0.8f}}},
    {-0.11f, 1.15f, 0.22f}, {60, -24, -10}, {&HANDGUARD_GRASP, &TRIGGER_GRASP},
    {{0.7f, -0.3f, -1}, {-1, -0.3f, -0.6f}}, LAYERS({"arm.right.motion", 0})};
static const HoldPose RIFLE_READY = {
    {.hips.y = -0.015f, .pelvis.yaw = -14, .chest = {-24, 5, 0}, .head.pitch = 4,
     .feet = {{{0, 0, 0.05f}, -6, 0}, {{0, 0, -0.06f}, -12, 0}},
     .arms = {{.hunch = 14, .grip = 0.5f}, {.grip = 0.8f}}},
    {-0.08f, 1.27f, 0.24f}, {16, -26, 0}, {&HANDGUARD_GRASP, &TRIGGER_GRASP}, {{0.6f, -1, 0}, {-0.8f, -1, -0.4f}},
    LAYERS(STANCE, {"hips.bias", 1}, {"arm.right.motion", 0})};
static const HoldPose RIFLE_AIMING = {
    {.hips.y = -0.015f, .pelvis.yaw = -14, .chest = {-36, 7, 0}, .head = {-4, 16, 14},
     .feet = {{{0, 0, 0.05f}, -6, 0}, {{0, 0, -0.06f}, -12, 0}},
     .arms = {{.hunch = 16, .grip = 0.5f}, {.shrug = 10, .hunch = 12, .grip = 0.8f}}},
    {-0.1f, 1.435f, 0.285f}, {0, 0, 0}, {&HANDGUARD_GRASP, &TRIGGER_GRASP}, {{0.45f, -1, 0}, {-0.9f, -1, 0}},
    LAYERS(STANCE, {"hips.bias", 1})};

static const HoldPose PISTOL_RELAXED = {
    {.arms[SIDE_RIGHT] = {.swing = 3, .spread = 4, .twist = -6, .elbow = 14, .grip = 0.8f}},
    .layers = LAYERS({"arm.right.motion", 0.6f}, {"arm.right.steady", 0})};
static const HoldPose PISTOL_READY = {
    {.chest = {8, 3, 0}, GRIPS(0, 0.8f)},
    {-0.17f, 1.2f, 0.4f}, {4, -14, 0}, {NULL, &TRIGGER_GRASP}, {{0, 0, 0}, {-0.5f, -1, -0.6f}}, NULL};
static const HoldPose PISTOL_AIMING = {
    {.pelvis.yaw = 8, .chest = {26, 2, 0}, .head = {0, 5, 5},
     .arms = {{.swing = -2, .spread = 3, .elbow = 14, .grip = 0.4f}, {.shrug = 7, .hunch = 8, .grip = 0.8f}}},
    {-0.08f, 1.57f, 0.68f}, {0, 0, 0}, {NULL, &TRIGGER_GRASP}, {{0, 0, 0}, {-0.7f, -1, 0}},
    LAYERS(STANCE, {"arm.left.motion", 0.4f}, {"arm.left.steady", 0})};

static const Grasp CUPPED = {{0.04f, -0.012f, 0.002f}, {-0.2f, -0.1f, 1}, {0.1f, 1, 0}};
static const HoldPose BRACED_RELAXED = {
    {.chest.pitch = 2, BOTH_ARMS(.hunch = 10, .grip = 0.7f)},
    {-0.01f, 1.03f, 0.31f}, {0, -40, 0}, {&CUPPED, &TRIGGER_GRASP}, {{1, -0.3f, -0.6f}, {-1, -0.3f, -0.6f}}, NULL};
static const HoldPose BRACED_READY = {
    {.hips.y = -0.015f, .chest = {-4, 5, 0}, .head.pitch = 3, BOTH_ARMS(.hunch = 8, .grip = 0.7f)},
    {-0.02f, 1.27f, 0.41f}, {0, -12, 0}, {&CUPPED, &TRIGGER_GRASP}, {{0.7f, -1, -0.3f}, {-0.7f, -1, -0.3f}},
    LAYERS(STANCE)};
static const HoldPose BRACED_AIMING = {
    {.hips.y = -0.015f, .chest = {-6, 8, 0}, .head = {0, 8, 3},
     BOTH_ARMS(.shrug = 8, .hunch = 16, .grip = 0.7f)},
    {-0.03f, 1.56f, 0.62f}, {0, 0, 0}, {&CUPPED, &TRIGGER_GRASP}, {{0.7f, -1, 0}, {-0.7f, -1, 0}}, LAYERS(STANCE)};

static const Grasp STAVE = {{0.03f, 0, -0.012f}, {-0.15f, 0, 1}, {0, 1, 0}};
static const Grasp NOCKED = {{-0.025f, 0.03f, -0.21f}, {0.3f, 0, 1}, {0, 1, 0}};
static const Grasp DRAWN = {{-0.035f, 0.03f, -0.66f}, {0.15f, 0, 1}, {0, 1, 0}};
static const HoldPose BOW_RELAXED = {
    {.arms[SIDE_LEFT] = {.swing = 2, .spread = 7, .twist = -14, .elbow = 16, .grip = 0.8f}},
    .layers = LAYERS({"arm.left.motion", 0.4f})};
static const HoldPose BOW_READY = {
    {.hips.y = -0.012f, .pelvis.yaw = -24, .chest = {-30, 4, 0}, .head.pitch = 4,
     .feet = {{{-0.02f, 0, 0.07f}, -14, 0}, {{0.02f, 0, -0.08f}, -20, 0}},
     .arms = {{.hunch = 8, .grip = 0.8f}, {.hunch = 14, .grip = 0.45f}}},
    {0.03f, 1.1f, 0.47f}, {8, -28, 40}, {&STAVE, &NOCKED}, {{1, -0.6f, 0}, {-1, -0.3f, -0.3f}},
    LAYERS(STANCE, {"hips.bias", 1})};
static const HoldPose BOW_AIMING = {
    {.hips.y = -0.012f, .pelvis.yaw = -24, .chest = {-66, 0, 2}, .head = {-8, 4, 5},
     .feet = {{{-0.02f, 0, 0.07f}, -14, 0}, {{0.02f, 0, -0.08f}, -20, 0}},
     .arms = {{.shrug = 5, .grip = 0.8f}, {.shrug = 14, .grip = 0.45f}}},
    {-0.085f, 1.55f, 0.73f}, {0, 0, 6}, {&STAVE, &DRAWN}, {{1, -0.5f, 0}, {-0.5f, 0.45f, -1}},
    LAYERS(STANCE, {"hips.bias", 1}, {"spine.motion", 0.3f})};

static const HoldPose TORCH_RELAXED = {
    {.chest.yaw = -3, GRIPS(0.8f, 0)},
    {0.28f, 1.27f, 0.36f}, {10, -8, -4}, {&STAVE}, {{0.3f, -1, -0.5f}}, LAYERS({"arm.left.steady", 0.8f})};
static const HoldPose TORCH_AIMING = {
    {.chest = {-16, 2, 2}, .arms = {{.shrug = 10, .hunch = 6, .grip = 0.8f}, {.elbow = 12, .grip = 0.3f}}},
    {0.27f, 1.62f, 0.52f}, {0, 0, -6}, {&STAVE}, {{0.6f, -1, 0}},
    LAYERS({"arm.right.motion", 0.7f}, {"arm.right.steady", 0})};

static const Grasp BARRELS[] = {{{0.078f, 0, 0}, {-0.2f, 1, 0.35f}, {0, 0.35f, -1}},
                                {{-0.078f, 0, 0}, {0.2f, 1, 0.35f}, {0, 0.35f, -1}}};
static const HoldPose BINOCULARS_RELAXED = {
    {.arms[SIDE_RIGHT] = {.swing = 0, .spread = 3, .twist = 8, .elbow = 62, .grip = 0.45f}},
    .layers = LAYERS({"arm.right.motion", 0.25f})};
static const HoldPose BINOCULARS_AIMING = {
    {.chest.pitch = -1, BOTH_ARMS(.shrug = 6, .hunch = 10, .grip = 0.45f)},
    {0, 1.685f, 0.19f}, {0, 0, 0}, {&BARRELS[0], &BARRELS[1]}, {{0.6f, -1, 0.3f}, {-0.6f, -1, 0.3f}},
    LAYERS({"spine.motion", 0.25f}, {"head.motion", 0})};

static const Grasp SIDES[] = {{{0.198f, -0.05f, -0.01f}, {0, -0.45f, 1}, {0, 1, 0.45f}},
                              {{-0.198f, -0.05f, -0.01f}, {0, -0.45f, 1}, {0, 1, 0.45f}}};
static const HoldPose BOX = {
    {.chest.pitch = -4, .head.pitch = 3, BOTH_ARMS(.hunch = 6, .grip = -0.85f)},
    {0, 1.16f, 0.3f}, {0, 4, 0}, {&SIDES[0], &SIDES[1]}, {{0.5f, -0.5f, -1}, {-0.5f, -0.5f, -1}},
    LAYERS({"arm.right.motion", 0}, {"spine.motion", 0.75f}, {"head.motion", 0.5f})};

static const Grasp STAVES = {{0.152f, 0.062f, 0.1f}, {-0.4f, 1, 0}, {0, 0, -1}};
static const HoldPose BARREL = {
    {.chest.roll = 5, .head = {0, 2, 9}, .arms = {{.shrug = 6, .grip = -0.3f}, {.spread = 9}}},
    {0.215f, 1.675f, 0}, {0, 4, 0}, {&STAVES}, {{0.7f, -1, 0.6f}},
    LAYERS({"arm.left.motion", 0}, {"arm.left.steady", 0}, {"arm.right", 1}, {"arm.right.motion", 0.8f},
           {"spine.motion", 0.75f}, {"head.motion", 0.75f})};

static const HoldPose SWORD_RELAXED = {
    {.chest.yaw = -3, GRIPS(0, 0.9f)},
    {-0.29f, 0.86f, 0.11f}, {-8, -120, 0}, {NULL, &HILT_GRASP}, {{0, 0, 0}, {-0.3f, 0, -1}},
    LAYERS({"arm.right.motion", 0.3f}, {"arm.right.steady", 0.7f})};
static const HoldPose SWORD_READY = {
    {.hips.y = -0.03f, .pelvis = {0, 4, 0}, .chest = {6, 6, 0}, .head.pitch = 2, GRIPS(0, 0.9f)},
    {-0.19f, 1.1f, 0.41f}, {8, -42, 0}, {NULL, &HILT_GRASP}, {{0, 0, 0}, {-0.5f, -1, -0.6f}}, LAYERS(STANCE)};

static const OverlayPoses OVERLAYS[STARTER_OVERLAYS] = {
    {"masculine", NULL, NO_HAND, .holds = {&MASCULINE}},
    {"feminine", NULL, NO_HAND, .holds = {&FEMININE}},
    {"injured", NULL, NO_HAND, .holds = {&INJURED}},
    {"hands_tied", "rope", SIDE_RIGHT, .holds = {&HANDS_TIED}, 0.1f},
    {"rifle", "rifle", SIDE_RIGHT, .holds = {&RIFLE_RELAXED, &RIFLE_READY, &RIFLE_AIMING}, 0.06f},
    {"pistol", "pistol", SIDE_RIGHT, .holds = {&PISTOL_RELAXED, &PISTOL_READY, &PISTOL_AIMING}},
    {"pistol_two_handed", "pistol", SIDE_RIGHT,
     .holds = {&BRACED_RELAXED, &BRACED_READY, &BRACED_AIMING}, 0.08f},
    {"bow", "bow", SIDE_LEFT, .holds = {&BOW_RELAXED, &BOW_READY, &BOW_AIMING}, 0.08f},
    {"torch", "torch", SIDE_LEFT, .holds = {&TORCH_RELAXED, NULL, &TORCH_AIMING}},
    {"binoculars", "binoculars", SIDE_RIGHT, .holds = {&BINOCULARS_RELAXED, NULL, &BINOCULARS_AIMING}},
    {"box", "box", SIDE_RIGHT, .holds = {&BOX}, 0.1f},
    {"barrel", "barrel", SIDE_LEFT, .holds = {&BARREL}},
    {"sword", "sword", SIDE_RIGHT, .holds = {&SWORD_RELAXED, &SWORD_READY}, 0.22f},
};
// clang-format on

static Take body_take(Arena *arena, const Rig *mannequin, const HoldPose *pose, bool crouched)
{
    KeyPose key = {.crouch = crouched, .pose = pose->body};
    if (crouched) {
        key.pose.chest.pitch -= CROUCH_STRAIGHTENING + pose->body.chest.pitch;
        key.pose.head.pitch -= CROUCHED.head.pitch;
        // A bow is about the line of the shoulders, which a turned chest would carry off to the side.
        const float bow = CROUCHED.chest.pitch - CROUCH_STRAIGHTENING;
        key.pose.chest.pitch -= bow * (1 - cosine(key.pose.chest.yaw * DEGREES));
        key.pose.chest.roll += bow * sine(key.pose.chest.yaw * DEGREES);
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
            key.pose.arms[side].grip -= pose->body.arms[side].grip == 0 ? 0 : CROUCHED.arms[side].grip;
            key.pose.arms[side].elbow /= 2;
        }
    }
    return keyed_take(arena, mannequin, &(KeyedClip){.keys = &key, .key_count = 1});
}

static Vec3 bone_position(const Take *take, Bone bone)
{
    return skeleton_joint_model(&take->rig->skeleton, take->locals, mannequin_joint(bone)).translation;
}

static bool is_two_handed(const HoldPose *pose)
{
    return pose->grasps[SIDE_LEFT] && pose->grasps[SIDE_RIGHT];
}

/// A single-frame take of the body holding a prop. `shift` moves the prop from its standing position.
static const Take *holding_take(Arena *arena, Take body, const HoldPose *pose, Vec3 shift)
{
    EditPose edited = edit_pose_make(arena, body.rig);
    edit_pose_load(&edited, body.locals);
    const PropPose prop = {vec3_add(pose->position, shift),
                           socket_rotation(pose->angles),
                           {pose->elbows[SIDE_LEFT], pose->elbows[SIDE_RIGHT]}};
    edit_pose_grasp(&edited, pose->grasps, &prop);
    edit_pose_store(&edited, body.locals);
    const Take still = take_single_frame(arena, &body, 0);
    return ARENA_COPY(arena, Take, &still, 1);
}

/// In a crouch, an aimed prop goes with the head and any other with the neck.
static WeaponStancePlan stance_plan(Arena *arena, const Rig *mannequin, const OverlayPoses *overlay,
                                    WeaponStance hold)
{
    const HoldPose *pose = overlay->holds[hold];
    const Take standing = body_take(arena, mannequin, pose, false);
    WeaponStancePlan plan = {.layers = pose->layers, .two_handed = is_two_handed(pose)};
    plan.takes[0] = holding_take(arena, standing, pose, VEC3_ZERO);
    if (overlay->hand == NO_HAND)
        return plan;
    const Take crouched = body_take(arena, mannequin, pose, true);
    const Bone anchor = hold == WEAPON_AIMING ? BONE_HEAD : BONE_NECK;
    Vec3 shift = vec3_sub(bone_position(&crouched, anchor), bone_position(&standing, anchor));
    shift.y += hold == WEAPON_AIMING ? 0 : overlay->crouch_lift;
    plan.takes[1] = holding_take(arena, crouched, pose, shift);
    return plan;
}

OverlayPlan starter_overlay(Arena *arena, const Rig *mannequin, int index)
{
    const OverlayPoses *overlay = &OVERLAYS[index];
    OverlayPlan plan = {.name = overlay->name, .prop = overlay->prop, .hand = overlay->hand};
    const HoldPose *highest = NULL;
    for (WeaponStance hold = 0; hold < WEAPON_STANCES; hold++) {
        if (!overlay->holds[hold])
            continue;
        highest = overlay->holds[hold];
        plan.holds[hold] = stance_plan(arena, mannequin, overlay, hold);
    }
    if (highest && overlay->hand != NO_HAND) {
        plan.socket_angles = highest->angles;
        plan.socket_position = quat_rotate(socket_rotation(highest->angles),
                                           vec3_scale(highest->grasps[overlay->hand]->palm, -1));
    }
    return plan;
}

int starter_overlay_index(const char *name)
{
    int index = 0;
    while (strcmp(OVERLAYS[index].name, name) != 0)
        index++;
    return index;
}
