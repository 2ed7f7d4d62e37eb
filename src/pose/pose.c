#include "pose/pose.h"

#include <string.h>

static PoseBlock *block_of(Pose *pose, int joint)
{
    return (PoseBlock *)pose + joint / LANE_COUNT;
}

void pose_set_translation(Pose *pose, int joint, Vec3 translation)
{
    lane_set(block_of(pose, joint)->translation, joint, translation);
}

void pose_set_rotation(Pose *pose, int joint, Quat rotation)
{
    PoseBlock *block = block_of(pose, joint);
    lane_set(block->rotation, joint, vec3(rotation.x, rotation.y, rotation.z));
    block->rotation[3][joint % LANE_COUNT] = rotation.w;
}

void pose_set(Pose *pose, int joint, Transform local)
{
    pose_set_translation(pose, joint, local.translation);
    pose_set_rotation(pose, joint, local.rotation);
    lane_set(block_of(pose, joint)->scale, joint, local.scale);
}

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

const PoseKernels *pose_kernels(SimdLevel level)
{
    return level == SIMD_256 ? &POSE_KERNELS_256 : level == SIMD_128 ? &POSE_KERNELS_128 : &POSE_KERNELS_0;
}
