#include "actions/ragdoll/bodies.h"

void ragdoll_read_joints(RagdollPose *posture, const PhysicsAsset *asset, ModelPose *pose, Point origin)
{
    posture->hips = point_add(origin, model_pose_position(pose, asset->segments[0].joint));
    for (int index = 0; index < asset->count; index++)
        posture->rotations[index] = model_pose_get(pose, asset->segments[index].joint)->rotation;
}

RagdollPose ragdoll_pose_of_joints(RagdollPose joints, const PhysicsAsset *asset)
{
    for (int index = 0; index < asset->count; index++)
        joints.rotations[index] = quat_mul(joints.rotations[index], asset->segments[index].axes);
    return joints;
}

/// From the hips to each segment's joint.
static void joint_offsets(const RagdollPose *posture, const PhysicsAsset *asset, Vec3 offsets[MAX_SEGMENTS])
{
    offsets[0] = VEC3_ZERO;
    for (int index = 1; index < asset->count; index++) {
        const Segment *segment = &asset->segments[index];
        offsets[index] = vec3_add(offsets[segment->parent],
                                  quat_rotate(posture->rotations[segment->parent], segment->socket));
    }
}

void ragdoll_pose_write(const RagdollPose *posture, const PhysicsAsset *asset, ModelPose *pose)
{
    const Vec3 hips = point_sub(posture->hips, (Point){0});
    Vec3 offsets[MAX_SEGMENTS] = {0};
    joint_offsets(posture, asset, offsets);
    for (int i = 0; i < asset->count; i++) {
        const int index = asset->joint_order[i];
        const Segment *segment = &asset->segments[index];
        model_pose_set(pose, segment->joint, vec3_add(hips, offsets[index]),
                       quat_mul(posture->rotations[index], quat_inverse(segment->axes)));
    }
}

void ragdoll_pose_carry(RagdollPose *posture, Point from, Point to, float turn)
{
    const Quat rotation = quat_from_yaw(turn);
    posture->hips = point_add(to, vec3_turn(point_sub(posture->hips, from), turn));
    for (int index = 0; index < MAX_SEGMENTS; index++)
        posture->rotations[index] = quat_mul(rotation, posture->rotations[index]);
}

Vec3 ragdoll_pose_center(const RagdollPose *posture, const PhysicsAsset *asset, int index)
{
    Vec3 offsets[MAX_SEGMENTS] = {0};
    joint_offsets(posture, asset, offsets);
    return vec3_add(offsets[index], quat_rotate(posture->rotations[index], asset->segments[index].center));
}

Vec3 bodies_velocity(const Bodies *bodies, const PhysicsAsset *asset, int index, Vec3 point)
{
    const Segment *segment = &asset->segments[index];
    const Vec3 joint =
        index == 0 ? bodies->velocity : bodies_velocity(bodies, asset, segment->parent, segment->socket);
    return vec3_add(joint,
                    vec3_cross(bodies->spins[index], quat_rotate(bodies->posture.rotations[index], point)));
}
