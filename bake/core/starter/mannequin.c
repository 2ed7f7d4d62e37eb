#include "core/starter/mannequin.h"

typedef struct Joint {
    const char *name; ///< As on Unreal's mannequin, less the side.
    Bone parent;
    Vec3 position;
} Joint;

/// The centre line and the left side, in the order of Bone.
static const Joint JOINTS[BONE_FIRST_RIGHT] = {
    {"pelvis", BONE_COUNT, {0, 0.985f, 0}},
    {"spine_01", BONE_HIPS, {0, 1.075f, -0.005f}},
    {"spine_02", BONE_SPINE, {0, 1.19f, -0.005f}},
    {"spine_03", BONE_CHEST, {0, 1.32f, -0.015f}},
    {"neck_01", BONE_UPPER_CHEST, {0, 1.515f, -0.02f}},
    {"head", BONE_NECK, {0, 1.62f, 0}},
    {"thigh", BONE_HIPS, {0.09f, 0.94f, 0}},
    {"calf", BONE_UPPER_LEG, {0.09f, 0.505f, 0}},
    {"foot", BONE_LOWER_LEG, {0.09f, 0.078f, -0.025f}},
    {"ball", BONE_FOOT, {0.09f, 0.022f, 0.11f}},
    {"clavicle", BONE_UPPER_CHEST, {0.025f, 1.46f, 0}},
    {"upperarm", BONE_SHOULDER, {0.185f, 1.445f, -0.012f}},
    {"lowerarm", BONE_UPPER_ARM, {0.475f, 1.445f, -0.015f}},
    {"hand", BONE_LOWER_ARM, {0.73f, 1.445f, -0.015f}},
    {"thumb_01", BONE_HAND, {0.752f, 1.437f, 0.005f}},
    {"thumb_02", BONE_THUMB, {0.782f, 1.429f, 0.031f}},
    {"thumb_03", BONE_THUMB + 1, {0.806f, 1.423f, 0.051f}},
    {"index_01", BONE_HAND, {0.822f, 1.445f, 0.015f}},
    {"index_02", BONE_INDEX, {0.863f, 1.445f, 0.015f}},
    {"index_03", BONE_INDEX + 1, {0.888f, 1.445f, 0.015f}},
    {"middle_01", BONE_HAND, {0.825f, 1.447f, -0.005f}},
    {"middle_02", BONE_MIDDLE, {0.87f, 1.447f, -0.005f}},
    {"middle_03", BONE_MIDDLE + 1, {0.898f, 1.447f, -0.005f}},
    {"ring_01", BONE_HAND, {0.822f, 1.446f, -0.025f}},
    {"ring_02", BONE_RING, {0.863f, 1.446f, -0.025f}},
    {"ring_03", BONE_RING + 1, {0.889f, 1.446f, -0.025f}},
    {"pinky_01", BONE_HAND, {0.815f, 1.443f, -0.044f}},
    {"pinky_02", BONE_LITTLE, {0.848f, 1.443f, -0.044f}},
    {"pinky_03", BONE_LITTLE + 1, {0.868f, 1.443f, -0.044f}},
};

/// A twist joint lies half way along its bone. In a lower bone it turns half as far as the hand or the foot;
/// in an upper bone it undoes half of that bone's own twist.
static const float TWIST_SHARE = 0.5f;

/// Raising an arm to the front twists it from the T-pose by as much as it rises. Its twist is measured from
/// this angle, so that the half turn at which a twist wraps lies beyond a shoulder's range.
static const float MIDDLE_ARM_TWIST = -60 * DEGREES;

static const Joint *joint_of(Bone bone)
{
    return &JOINTS[bone_on_left(bone)];
}

Vec3 mannequin_position(Bone bone)
{
    return vec3_on(bone_side(bone), joint_of(bone)->position);
}

/// The bone that a twist joint is part of.
static Bone twisted_bone(int joint)
{
    const int index = joint - MANNEQUIN_FIRST_TWIST;
    return limb_bone((Side)(index / 4), (LimbKind)(index / 2 % 2)) + index % 2;
}

int mannequin_twist_joint(Bone bone)
{
    int joint = MANNEQUIN_FIRST_TWIST;
    while (joint + 1 < MANNEQUIN_JOINTS && twisted_bone(joint) != bone)
        joint++;
    return joint;
}

Vec3 mannequin_joint_position(int joint)
{
    if (joint < MANNEQUIN_FIRST_TWIST)
        return joint == MANNEQUIN_ROOT ? VEC3_ZERO : mannequin_position((Bone)(joint - mannequin_joint(0)));
    const Bone bone = twisted_bone(joint);
    return vec3_lerp(mannequin_position(bone), mannequin_position(bone + 1), TWIST_SHARE);
}

static const char *joint_name(Arena *arena, Bone bone, const char *suffix)
{
    if (bone < BONE_UPPER_LEG)
        return joint_of(bone)->name;
    return arena_format(arena, "%s%s_%c", joint_of(bone)->name, suffix,
                        bone_side(bone) == SIDE_LEFT ? 'l' : 'r');
}

static int parent_joint(Bone bone)
{
    const Bone left = joint_of(bone)->parent;
    if (bone == BONE_HIPS)
        return MANNEQUIN_ROOT;
    return mannequin_joint(bone_side(bone) == SIDE_LEFT ? left : bone_mirror(left));
}

static Constraint twist_constraint(int joint)
{
    const Bone bone = twisted_bone(joint);
    const bool is_upper_arm = bone_on_left(bone) == BONE_UPPER_ARM;
    const bool is_upper = is_upper_arm || bone_on_left(bone) == BONE_UPPER_LEG;
    const Vec3 axis =
        vec3_direction(vec3_sub(mannequin_position(bone + 1), mannequin_position(bone)), VEC3_UP);
    const float weight = is_upper ? -TWIST_SHARE : TWIST_SHARE;
    const float middle = is_upper_arm ? side_sign(bone_side(bone)) * MIDDLE_ARM_TWIST : 0;
    return (Constraint){.kind = CONSTRAINT_ROLL,
                        .joint = joint,
                        .source = mannequin_joint(is_upper ? bone : bone + 1),
                        .weight = weight,
                        .axis = axis,
                        .rest = quat_from_axis_angle(axis, weight * middle),
                        .source_rest = quat_from_axis_angle(axis, middle)};
}

const Rig *mannequin_rig(Arena *arena)
{
    const char **names = ARENA_ARRAY(arena, const char *, MANNEQUIN_JOINTS);
    int16_t *parents = ARENA_ARRAY(arena, int16_t, MANNEQUIN_JOINTS);
    int16_t *bones = ARENA_ARRAY(arena, int16_t, BONE_COUNT);
    Transform *rest = ARENA_ARRAY(arena, Transform, MANNEQUIN_JOINTS);
    Constraint *constraints = ARENA_ARRAY(arena, Constraint, MANNEQUIN_TWISTS);

    names[MANNEQUIN_ROOT] = "root";
    parents[MANNEQUIN_ROOT] = NO_JOINT;
    rest[MANNEQUIN_ROOT] = TRANSFORM_IDENTITY;
    for (Bone bone = 0; bone < BONE_COUNT; bone++) {
        const int joint = mannequin_joint(bone);
        bones[bone] = (int16_t)joint;
        names[joint] = joint_name(arena, bone, "");
        parents[joint] = (int16_t)parent_joint(bone);
    }
    for (int joint = MANNEQUIN_FIRST_TWIST; joint < MANNEQUIN_JOINTS; joint++) {
        names[joint] = joint_name(arena, twisted_bone(joint), "_twist_01");
        parents[joint] = (int16_t)mannequin_joint(twisted_bone(joint));
        constraints[joint - MANNEQUIN_FIRST_TWIST] = twist_constraint(joint);
    }
    for (int joint = MANNEQUIN_ROOT + 1; joint < MANNEQUIN_JOINTS; joint++) {
        const Vec3 offset =
            vec3_sub(mannequin_joint_position(joint), mannequin_joint_position(parents[joint]));
        rest[joint] = (Transform){offset, QUAT_IDENTITY, VEC3_ONE};
    }
    Rig *rig = ARENA_ARRAY(arena, Rig, 1);
    *rig =
        (Rig){.skeleton = {.joint_count = MANNEQUIN_JOINTS, .parents = parents, .rest = rest, .bones = bones},
              .names = names,
              .constraints = constraints,
              .constraint_count = MANNEQUIN_TWISTS,
              .mesh = mannequin_mesh(arena)};
    return rig;
}

void mannequin_drive_twists(Take *take)
{
    const Rig *rig = take->rig;
    for (int frame = 0; frame < take->frame_count; frame++) {
        Transform *locals = take_frame(take, frame);
        for (const Constraint *twist = rig->constraints; twist < rig->constraints + rig->constraint_count;
             twist++)
            locals[twist->joint].rotation = constraint_copy(twist, locals[twist->source].rotation);
    }
}
