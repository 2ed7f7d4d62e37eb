#include "retarget/same_body.h"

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
static bool same_bone(const NamedRest *source, const NamedRest *target, int source_joint, int joint)
{
    if (target->added && target->added[joint] && source->added && source->added[source_joint])
        return true;
    return vec3_distance(bone_vector(source->rest, source_joint), bone_vector(target->rest, joint)) <=
           play_of(target->rest->skeleton, joint) * edit_pose_leg_length(target->rest);
}

const char *joint_name_without_namespace(const char *name)
{
    const char *start = name;
    for (const char *at = name; *at; at++)
        if ((*at == ':' || *at == '|') && at[1])
            start = at + 1;
    return start;
}

/// The source's joint with the name of a target's joint. Among several, one with the same index wins.
static int find_same_name(const NamedRest *source, const NamedRest *target, int joint)
{
    const char *name = joint_name_without_namespace(target->names[joint]);
    int found = NO_JOINT;
    for (int other = 0; other < source->rest->skeleton->joint_count; other++)
        if ((found == NO_JOINT || other == joint) &&
            strcmp(joint_name_without_namespace(source->names[other]), name) == 0)
            found = other;
    return found;
}

// Everything from the hips to the head, the hands and the feet must have the same axes and lengths.
bool same_body(const NamedRest *source, const NamedRest *target, int *joint_map)
{
    const Skeleton *skeleton = target->rest->skeleton;
    for (int joint = 0; joint < skeleton->joint_count; joint++)
        joint_map[joint] = find_same_name(source, target, joint);
    for (Bone bone = BONE_HIPS; bone < BONE_COUNT; bone++) {
        if (!bone_is_required(bone))
            continue;
        if (joint_map[skeleton->bones[bone]] != edit_pose_joint(source->rest, bone))
            return false;
        for (int joint = skeleton->bones[bone]; joint != skeleton->bones[BONE_HIPS];
             joint = skeleton->parents[joint])
            if (joint_map[joint] == NO_JOINT || !same_bone(source, target, joint_map[joint], joint))
                return false;
    }
    return true;
}
