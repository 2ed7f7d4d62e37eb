#include "core/rig/compatibility.h"

#include "core/rig/edit_pose.h"
#include "core/rig/joint_name.h"

#include <string.h>

// How far two files may disagree on where a joint hangs, in leg lengths. A file's zero pose may be a frame of
// its motion, and some rigs slide the joints of the trunk: Biped's thighs hang from its spine.
static const float LIMB_PLAY = 0.002f;
static const float TRUNK_PLAY = 0.008f;
static const float THIGH_PLAY = 0.08f;

static float play_of(const Skeleton *skeleton, int joint)
{
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        if (joint == skeleton->bones[limb_bone(side, LIMB_LEG)])
            return THIGH_PLAY;
        for (LimbKind limb = LIMB_LEG; limb < LIMB_COUNT; limb++)
            if (skeleton_descends(skeleton, skeleton->parents[joint], skeleton->bones[limb_bone(side, limb)]))
                return LIMB_PLAY;
    }
    return TRUNK_PLAY;
}

/// From a joint's parent to the joint, in metres along the parent's axes.
static Vec3 bone_vector(const EditPose *pose, int joint)
{
    return quat_unrotate(edit_pose_parent_model(pose, joint).rotation, edit_pose_offset(pose, joint));
}

/// Whether a joint hangs at the same offset in both rigs. An added joint's position is a guess, which a file
/// with the mesh makes better than one without.
static bool same_bone(const EditPose *source, const EditPose *target, int source_joint, int joint)
{
    if (rig_joint_is_added(edit_pose_rig(target), joint) &&
        rig_joint_is_added(edit_pose_rig(source), source_joint))
        return true;
    return vec3_distance(bone_vector(source, source_joint), bone_vector(target, joint)) <=
           play_of(target->skeleton, joint) * edit_pose_leg_length(target);
}

/// Whether everything from the hips to the head, the hands and the feet has the same axes and lengths.
static bool same_body(const EditPose *source, const EditPose *target, const int *joint_map)
{
    const Skeleton *skeleton = target->skeleton;
    for (Bone bone = BONE_HIPS; bone < BONE_COUNT; bone++) {
        if (!bone_is_required(bone))
            continue;
        if (joint_map[skeleton->bones[bone]] != edit_pose_joint(source, bone))
            return false;
        for (int joint = skeleton->bones[bone]; joint != skeleton->bones[BONE_HIPS];
             joint = skeleton->parents[joint])
            if (joint_map[joint] == NO_JOINT || !same_bone(source, target, joint_map[joint], joint))
                return false;
    }
    return true;
}

/// The source's joint with the name of a target's joint. Among several, one with the same index wins.
static int find_same_name(const Rig *source, const Rig *target, int joint)
{
    const char *name = joint_name_without_namespace(target->names[joint]);
    int found = NO_JOINT;
    for (int other = 0; other < source->skeleton.joint_count; other++)
        if ((found == NO_JOINT || other == joint) &&
            strcmp(joint_name_without_namespace(source->names[other]), name) == 0)
            found = other;
    return found;
}

const int *rig_joint_map(Arena *arena, const Rig *source, const Rig *target)
{
    int *joint_map = ARENA_ARRAY(arena, int, target->skeleton.joint_count);
    for (int joint = 0; joint < target->skeleton.joint_count; joint++)
        joint_map[joint] = find_same_name(source, target, joint);
    const EditPose source_rest = edit_pose_make(arena, source);
    const EditPose target_rest = edit_pose_make(arena, target);
    return same_body(&source_rest, &target_rest, joint_map) ? joint_map : NULL;
}

bool rig_same(const Rig *a, const Rig *b)
{
    const Skeleton *first = &a->skeleton;
    const Skeleton *second = &b->skeleton;
    if (first->joint_count != second->joint_count ||
        memcmp(first->parents, second->parents, sizeof *first->parents * (size_t)first->joint_count) != 0 ||
        memcmp(first->bones, second->bones, sizeof *first->bones * BONE_COUNT) != 0)
        return false;
    for (int joint = 0; joint < first->joint_count; joint++) {
        const Vec3 scale = first->rest[joint].scale;
        if (strcmp(a->names[joint], b->names[joint]) != 0 ||
            vec3_distance(scale, second->rest[joint].scale) > 1e-3f * vec3_length(scale))
            return false;
    }
    Arena scratch = {0};
    const bool same = rig_joint_map(&scratch, a, b) != NULL;
    arena_free(&scratch);
    return same;
}
