#include "pose/pose.h"

#include <string.h>

void pose_copy(Pose *out, const Pose *pose, int joint_count)
{
    memmove(out, pose, pose_size(joint_count));
}

void pose_from_transforms(Pose *out, const Transform *locals, int joint_count)
{
    for (int joint = 0; joint < joint_block_count(joint_count) * LANE_COUNT; joint++)
        pose_set(out, joint, joint < joint_count ? locals[joint] : TRANSFORM_IDENTITY);
}

void pose_to_transforms(Transform *locals, const Pose *pose, int joint_count)
{
    for (int joint = 0; joint < joint_count; joint++)
        locals[joint] = pose_get(pose, joint);
}

Transform pose_joint_model(const Pose *pose, const Skeleton *skeleton, int joint)
{
    if (joint == NO_JOINT)
        return TRANSFORM_IDENTITY;
    Transform model = pose_get(pose, joint);
    for (int above = skeleton->parents[joint]; above != NO_JOINT; above = skeleton->parents[above])
        model = transform_mul(pose_get(pose, above), model);
    return model;
}

Vec3 pose_joint_place(const Pose *pose, const Skeleton *skeleton, int joint)
{
    Vec3 place = pose_get(pose, joint).translation;
    for (int above = skeleton->parents[joint]; above != NO_JOINT; above = skeleton->parents[above])
        place = transform_point(pose_get(pose, above), place);
    return place;
}

Quat pose_turn_below(const Pose *pose, const Skeleton *skeleton, int joint, int ancestor)
{
    if (joint <= ancestor)
        return QUAT_IDENTITY;
    Quat turn = pose_rotation(pose, joint);
    for (int above = skeleton->parents[joint]; above > ancestor; above = skeleton->parents[above])
        turn = quat_mul(pose_rotation(pose, above), turn);
    return turn;
}

Quat pose_joint_turn(const Pose *pose, const Skeleton *skeleton, int joint)
{
    return pose_turn_below(pose, skeleton, joint, NO_JOINT);
}

Transform pose_joint_below(const Pose *pose, const Skeleton *skeleton, int joint, int ancestor,
                           Transform ancestor_model)
{
    Transform local = pose_get(pose, joint);
    for (int above = skeleton->parents[joint]; above > ancestor; above = skeleton->parents[above])
        local = transform_mul(pose_get(pose, above), local);
    return transform_mul(ancestor_model, local);
}

const PoseKernels *pose_kernels(SimdLevel level)
{
    return level == SIMD_256 ? &POSE_KERNELS_256 : level == SIMD_128 ? &POSE_KERNELS_128 : &POSE_KERNELS_0;
}
