// Which skeletons can be joined, and which need no retargeting.
#include "retarget/join.h"

// Limits that keep every retargeted pose finite, whatever the clips hold.
static const float SHORTEST_BONE = 1e-4f; ///< Metres.
static const float FURTHEST_JOINT = 1000; ///< Metres.
static const float LARGEST_SCALE = 1e6f;

/// How far two files of one skeleton may disagree on where a joint hangs, in leg lengths.
static const float SAME_PLACE = 0.002f;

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

bool join_is_same_skeleton(const Joiner *joiner)
{
    const Skeleton *source = &joiner->clips->skeleton;
    const Skeleton *body = &joiner->body->skeleton;
    const EditPose *rest = &joiner->transfer.target_rest;
    if (source->joint_count != body->joint_count ||
        !same_bits(source->parents, body->parents, sizeof *body->parents * (size_t)body->joint_count) ||
        !same_bits(source->bones, body->bones, sizeof *body->bones * BONE_COUNT))
        return false;
    for (int joint = 0; joint < body->joint_count; joint++) {
        const Transform theirs = source->rest[joint];
        const Transform own = body->rest[joint];
        const Vec3 apart = vec3_mul(vec3_sub(own.translation, theirs.translation),
                                    edit_pose_parent_model(rest, joint).scale);
        // The hips, and what they hang from, are wherever each stands.
        const bool is_placed = skeleton_descends(body, body->bones[BONE_HIPS], joint);
        if (strcmp(pack_joint_name(joiner->clips, joint), pack_joint_name(joiner->body, joint)) != 0 ||
            vec3_distance(own.scale, theirs.scale) > SAME_PLACE * vec3_length(own.scale) ||
            (!is_placed && vec3_length(apart) > SAME_PLACE * edit_pose_leg_length(rest)))
            return false;
    }
    return true;
}
