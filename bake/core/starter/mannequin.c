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

static const Joint *joint_of(Bone bone)
{
    return &JOINTS[bone_on_left(bone)];
}

Vec3 mannequin_position(Bone bone)
{
    return vec3_on(bone_side(bone), joint_of(bone)->position);
}

static const char *joint_name(Arena *arena, Bone bone)
{
    if (bone < BONE_UPPER_LEG)
        return joint_of(bone)->name;
    return arena_format(arena, "%s_%c", joint_of(bone)->name, bone_side(bone) == SIDE_LEFT ? 'l' : 'r');
}

const Rig *mannequin_rig(Arena *arena)
{
    const char **names = ARENA_ARRAY(arena, const char *, MANNEQUIN_JOINTS);
    int16_t *parents = ARENA_ARRAY(arena, int16_t, MANNEQUIN_JOINTS);
    int16_t *bones = ARENA_ARRAY(arena, int16_t, BONE_COUNT);
    Transform *rest = ARENA_ARRAY(arena, Transform, MANNEQUIN_JOINTS);

    names[MANNEQUIN_ROOT] = "root";
    parents[MANNEQUIN_ROOT] = NO_JOINT;
    rest[MANNEQUIN_ROOT] = TRANSFORM_IDENTITY;
    for (Bone bone = 0; bone < BONE_COUNT; bone++) {
        const int joint = mannequin_joint(bone);
        bones[bone] = (int16_t)joint;
        names[joint] = joint_name(arena, bone);
        parents[joint] = MANNEQUIN_ROOT;
        rest[joint] = (Transform){mannequin_position(bone), QUAT_IDENTITY, VEC3_ONE};
        if (bone != BONE_HIPS) {
            const Bone left_parent = joint_of(bone)->parent;
            const Bone parent = bone_side(bone) == SIDE_LEFT ? left_parent : bone_mirror(left_parent);
            parents[joint] = (int16_t)mannequin_joint(parent);
            rest[joint].translation = vec3_sub(mannequin_position(bone), mannequin_position(parent));
        }
    }
    Rig *rig = ARENA_ARRAY(arena, Rig, 1);
    *rig =
        (Rig){.skeleton = {.joint_count = MANNEQUIN_JOINTS, .parents = parents, .rest = rest, .bones = bones},
              .names = names,
              .mesh = mannequin_mesh(arena)};
    return rig;
}
