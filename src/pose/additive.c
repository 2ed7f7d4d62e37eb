#include "pose/additive.h"

void pose_to_mesh_space(Pose *pose, const Skeleton *skeleton)
{
    for (int joint = 0; joint < skeleton->joint_count; joint++)
        pose_joint_to_mesh_space(pose, skeleton, joint);
}

void pose_to_local_space(Pose *pose, const Skeleton *skeleton)
{
    for (int joint = skeleton->joint_count - 1; joint >= 0; joint--)
        pose_joint_to_local_space(pose, skeleton, joint);
}

// These two run over whole blocks, so that the lanes past the last joint come out as the identity. For that,
// an additive's scale is 1 plus the change.

void pose_subtract(Pose *out, const Pose *pose, const Pose *reference, int joint_count)
{
    for (int joint = 0; joint < LANE_COUNT * joint_block_count(joint_count); joint++) {
        const Transform to = pose_get(pose, joint);
        const Transform from = pose_get(reference, joint);
        pose_set(out, joint,
                 (Transform){vec3_sub(to.translation, from.translation),
                             quat_mul(to.rotation, quat_inverse(from.rotation)),
                             vec3_add(VEC3_ONE, vec3_sub(to.scale, from.scale))});
    }
}

void pose_add(Pose *out, const Pose *base, const Pose *additive, float weight, int joint_count)
{
    for (int joint = 0; joint < LANE_COUNT * joint_block_count(joint_count); joint++) {
        const Transform from = pose_get(base, joint);
        const Transform change = pose_get(additive, joint);
        const Quat rotation =
            weight == 1 ? change.rotation : quat_nlerp(QUAT_IDENTITY, change.rotation, weight);
        pose_set(out, joint,
                 (Transform){vec3_add_scaled(from.translation, change.translation, weight),
                             quat_mul(rotation, from.rotation),
                             vec3_add_scaled(from.scale, vec3_sub(change.scale, VEC3_ONE), weight)});
    }
}

void pose_add_difference(Pose *pose, const RigBinding *rig, Pose *frame, Pose *reference, bool in_mesh_space,
                         float weight, const float *mask)
{
    const Skeleton body = skeleton_without_fingers(&rig->parts, rig->pack->skeleton);
    Pose *const poses[] = {pose, frame, reference};
    for (int i = 0; i < 3 && in_mesh_space; i++)
        pose_to_mesh_space(poses[i], &body);
    pose_subtract(frame, frame, reference, body.joint_count);
    pose_add(frame, pose, frame, 1, body.joint_count);
    rig->kernels->blend_masked(pose, pose, frame, weight, mask, body.joint_count);
    if (in_mesh_space)
        pose_to_local_space(pose, &body);
}
