// Which skeletons can be joined, and which are one body.
#include "retarget/join.h"

#include "retarget/same_body.h"

// Limits that keep every retargeted pose finite, whatever the clips hold.
static const float SHORTEST_BONE = 1e-4f; ///< Metres.
static const float FURTHEST_JOINT = 1000; ///< Metres.
static const float LARGEST_SCALE = 1e6f;

/// The bone that another must hang from, directly or not.
static Bone bone_above(const EditPose *rest, Bone bone)
{
    const Bone left = bone_on_left(bone);
    if (left == BONE_HEAD)
        return edit_pose_chest(rest);
    if (left == BONE_LOWER_LEG || left == BONE_FOOT || left == BONE_TOES || left == BONE_LOWER_ARM ||
        left == BONE_HAND)
        return bone - 1;
    return BONE_HIPS;
}

static bool scale_is_usable(Vec3 scale)
{
    return vec3_is_within(scale, LARGEST_SCALE) &&
           minimum(fabsf(scale.x), minimum(fabsf(scale.y), fabsf(scale.z))) >= 1 / LARGEST_SCALE;
}

/// Retargeting works in the frames of the joint and of all that it hangs from.
static bool check_frames(const amble_pack *pack, const EditPose *rest, int joint, amble_error *error)
{
    for (; joint != NO_JOINT; joint = pack->skeleton.parents[joint])
        if (!scale_is_usable(rest->models[joint].scale) ||
            !vec3_is_within(rest->models[joint].translation, FURTHEST_JOINT))
            return FAIL(error, "joint \"%.80s\" is scaled to nothing, or lies over %g m away",
                        pack_joint_name(pack, joint), (double)FURTHEST_JOINT);
    return true;
}

bool join_check_skeleton(const amble_pack *pack, const EditPose *rest, amble_error *error)
{
    for (Bone bone = BONE_HIPS; bone < BONE_COUNT; bone++) {
        const int joint = edit_pose_joint(rest, bone);
        if (!check_frames(pack, rest, joint, error))
            return false;
        if (joint == NO_JOINT || bone == BONE_HIPS)
            continue;
        const Bone above = bone_above(rest, bone);
        if (!skeleton_descends(&pack->skeleton, pack->skeleton.parents[joint], edit_pose_joint(rest, above)))
            return FAIL(error, "its %s does not hang from its %s", bone_name(bone), bone_name(above));
        const bool is_in_limb = above >= BONE_UPPER_LEG && bone_is_required(bone);
        if (is_in_limb && vec3_length(edit_pose_vector(rest, above, bone)) < SHORTEST_BONE)
            return FAIL(error, "its %s has no length", bone_name(above));
    }
    for (int i = 0; i < pack->helper_count; i++)
        if (!check_frames(pack, rest, pack->helpers[i].joint, error))
            return false;
    return true;
}

bool join_match_names(Joiner *joiner)
{
    const Transfer *transfer = &joiner->transfer;
    const Skeleton *body = &joiner->body->skeleton;
    const char *names[2][MAX_JOINTS];
    for (int joint = 0; joint < joiner->clips->skeleton.joint_count; joint++)
        names[0][joint] = pack_joint_name(joiner->clips, joint);
    for (int joint = 0; joint < body->joint_count; joint++)
        names[1][joint] = pack_joint_name(joiner->body, joint);
    int map[MAX_JOINTS];
    if (!same_body(&(NamedRest){&transfer->source_rest, names[0], NULL},
                   &(NamedRest){&transfer->target_rest, names[1], NULL}, map))
        return false;
    // The armature stays as the body has it.
    const int armature = body->parents[body->bones[BONE_HIPS]];
    for (int joint = 0; joint < body->joint_count; joint++) {
        const bool is_copied = !skeleton_descends(body, armature, joint) &&
                               check_frames(joiner->body, &transfer->target_rest, joint, NULL);
        const int source = is_copied ? map[joint] : NO_JOINT;
        transfer->drivers[joint] = (JointDriver){source, source, 0};
    }
    return true;
}
