#include "pose/pose.h"

#include "rig/shared_clips.h"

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

void pose_sample(const RigBinding *rig, const Clip *clip, float time, Pose *out)
{
    const float frame = clip_time(clip, time) * clip->rate;
    if (rig->pack->shared)
        rig->pack->shared->sample(rig, clip_keys(rig->pack, clip), frame, out);
    else
        rig->kernels->sample(out, clip_keys(rig->pack, clip), frame);
}

void pose_transform(Pose *pose, const Skeleton *skeleton, Transform transform)
{
    for (int joint = 0; joint < skeleton->joint_count - skeleton->inner_count; joint++)
        if (skeleton->parents[joint] == NO_JOINT)
            pose_set(pose, joint, transform_mul(transform, pose_get(pose, joint)));
}

const PoseKernels *pose_kernels(SimdLevel level)
{
    return level == SIMD_256 ? &POSE_KERNELS_256 : level == SIMD_128 ? &POSE_KERNELS_128 : &POSE_KERNELS_0;
}
