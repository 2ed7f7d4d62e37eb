#include "pose/bodies.h"

void ragdoll_read_joints(RagdollPose *pose, const PhysicsAsset *asset, ModelPose *model, Point origin)
{
    pose->hips = point_add(origin, model_pose_position(model, asset->segments[0].joint));
    for (int index = 0; index < asset->count; index++)
        pose->rotations[index] = model_pose_get(model, asset->segments[index].joint)->rotation;
}

RagdollPose ragdoll_pose_of_joints(RagdollPose joints, const PhysicsAsset *asset)
{
    for (int index = 0; index < asset->count; index++)
        joints.rotations[index] = quat_mul(joints.rotations[index], asset->segments[index].axes);
    return joints;
}

void ragdoll_pose_write(const RagdollPose *pose, const PhysicsAsset *asset, ModelPose *model)
{
    const Vec3 hips = point_sub(pose->hips, (Point){0});
    Vec3 offsets[MAX_SEGMENTS] = {0};
    linkage_joints(asset, pose->rotations, offsets);
    for (int i = 0; i < asset->count; i++) {
        const int index = asset->joint_order[i];
        const Segment *segment = &asset->segments[index];
        model_pose_set(model, segment->joint, vec3_add(hips, offsets[index]),
                       quat_mul(pose->rotations[index], quat_inverse(segment->axes)));
    }
}

void ragdoll_pose_limit(RagdollPose *pose, const PhysicsAsset *asset, uint32_t segments)
{
    pose->rotations[0] = quat_normalize(pose->rotations[0]);
    for (int index = 1; index < asset->count; index++) {
        if (!(segments >> index & 1))
            continue;
        const Segment *segment = &asset->segments[index];
        const Quat parent = pose->rotations[segment->parent];
        const Quat local = joint_rotation(segment_angles(segment, parent, pose->rotations[index]));
        pose->rotations[index] = quat_normalize(quat_mul(quat_mul(parent, segment->neutral), local));
    }
}

void ragdoll_pose_carry(RagdollPose *pose, Point from, Point to, float yaw_delta)
{
    const Quat rotation = quat_from_yaw(yaw_delta);
    pose->hips = point_add(to, vec3_turn(point_sub(pose->hips, from), yaw_delta));
    for (int index = 0; index < MAX_SEGMENTS; index++)
        pose->rotations[index] = quat_mul(rotation, pose->rotations[index]);
}

Vec3 ragdoll_pose_center(const RagdollPose *pose, const PhysicsAsset *asset, int index)
{
    Vec3 offsets[MAX_SEGMENTS] = {0};
    linkage_joints(asset, pose->rotations, offsets);
    return vec3_add(offsets[index], quat_rotate(pose->rotations[index], asset->segments[index].center));
}

Vec3 bodies_velocity(const Bodies *bodies, const PhysicsAsset *asset, int index, Vec3 point)
{
    const Segment *segment = &asset->segments[index];
    const Vec3 joint = index == 0 ? bodies->velocity
                                  : bodies_velocity(bodies, asset, segment->parent, segment->joint_offset);
    return vec3_add(joint,
                    vec3_cross(bodies->spins[index], quat_rotate(bodies->pose.rotations[index], point)));
}

Vec3 bodies_mean_velocity(const Bodies *bodies, const PhysicsAsset *asset)
{
    Vec3 mean = VEC3_ZERO;
    for (int index = 0; index < asset->count; index++) {
        const Segment *segment = &asset->segments[index];
        mean = vec3_add_scaled(mean, bodies_velocity(bodies, asset, index, segment->center),
                               segment->mass_fraction);
    }
    return mean;
}
