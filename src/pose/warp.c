#include "pose/warp.h"

static const float HIPS_SHARE = 0.6f;

/// A turn, in the axes of a frame that has some rotation.
static Quat seen_from(Quat frame, Quat turn)
{
    const Vec3 axis = quat_unrotate(frame, vec3(turn.x, turn.y, turn.z));
    return (Quat){axis.x, axis.y, axis.z, turn.w};
}

void warp_turn_joint(Pose *pose, const Skeleton *skeleton, int joint, Quat turn)
{
    const Quat local_turn = seen_from(pose_joint_turn(pose, skeleton, skeleton->parents[joint]), turn);
    pose_set_rotation(pose, joint, quat_mul(local_turn, pose_rotation(pose, joint)));
}

void warp_transform(Pose *pose, const Skeleton *skeleton, Transform transform)
{
    for (int joint = 0; joint < skeleton->joint_count - skeleton->inner_count; joint++)
        if (skeleton->parents[joint] == NO_JOINT)
            pose_set(pose, joint, transform_mul(transform, pose_get(pose, joint)));
}

void warp_whole(Pose *pose, const Skeleton *skeleton, Root placement)
{
    warp_transform(pose, skeleton, root_transform(placement));
}

static void share_turn(Pose *pose, const Skeleton *skeleton, Bone first, Bone last, Vec3 turn)
{
    int count = 0;
    for (Bone bone = first; bone <= last; bone++)
        count += skeleton->bones[bone] != NO_JOINT;
    Quat share = quat_from_vector(vec3_scale(turn, 1 / (float)int_max(count, 1)));
    int frame = NO_JOINT; // Whose axes the share is in. Turning about an axis leaves that axis as it is.
    for (Bone bone = first; bone <= last; bone++) {
        const int joint = skeleton->bones[bone];
        if (joint == NO_JOINT)
            continue;
        share = seen_from(pose_turn_below(pose, skeleton, skeleton->parents[joint], frame), share);
        frame = skeleton->parents[joint];
        pose_set_rotation(pose, joint, quat_mul(share, pose_rotation(pose, joint)));
    }
}

void warp_spine(Pose *pose, const Skeleton *skeleton, Vec3 turn)
{
    share_turn(pose, skeleton, BONE_SPINE, BONE_UPPER_CHEST, turn);
}

void warp_neck(Pose *pose, const Skeleton *skeleton, Vec3 turn)
{
    share_turn(pose, skeleton, BONE_NECK, BONE_HEAD, turn);
}

void warp_orientation(Pose *pose, const Skeleton *skeleton, float angle)
{
    warp_whole(pose, skeleton, (Root){.yaw = HIPS_SHARE * angle});
    warp_spine(pose, skeleton, vec3_scale(VEC3_UP, -HIPS_SHARE * angle));
    const Quat rest = quat_from_yaw((1 - HIPS_SHARE) * angle);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        warp_turn_joint(pose, skeleton, skeleton_limb(skeleton, side, BONE_UPPER_LEG), rest);
}
