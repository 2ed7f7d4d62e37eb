#include "body/ragdoll/bodies.h"

// This runs in every tick, so it takes only rotations, and starts from the parent segment's where it can.
void ragdoll_pose_of_pose(RagdollPose *posture, const PhysicsAsset *asset, const Skeleton *skeleton,
                          const Pose *pose, Point origin)
{
    const Transform hips = pose_joint_model(pose, skeleton, asset->segments[0].joint);
    Quat joints[MAX_SEGMENTS];
    joints[0] = hips.rotation;
    for (int index = 1; index < asset->count; index++) {
        const Segment *segment = &asset->segments[index];
        const int known = asset->segments[segment->parent].joint;
        Quat rotation = pose_rotation(pose, segment->joint);
        int above = skeleton->parents[segment->joint];
        for (; above != known && above != NO_JOINT; above = skeleton->parents[above])
            rotation = quat_mul(pose_rotation(pose, above), rotation);
        joints[index] = above == known ? quat_mul(joints[segment->parent], rotation) : rotation;
    }
    posture->hips = point_add(origin, hips.translation);
    for (int index = 0; index < asset->count; index++)
        posture->rotations[index] = quat_mul(joints[index], asset->segments[index].axes);
}

/// From the hips to a segment's joint.
static Vec3 joint_offset(const RagdollPose *posture, const PhysicsAsset *asset, int index)
{
    Vec3 offset = VEC3_ZERO;
    for (; index > 0; index = asset->segments[index].parent) {
        const Segment *segment = &asset->segments[index];
        offset = vec3_add(offset, quat_rotate(posture->rotations[segment->parent], segment->socket));
    }
    return offset;
}

void ragdoll_pose_to_pose(const RagdollPose *posture, const PhysicsAsset *asset, const Skeleton *skeleton,
                          Pose *pose, Point origin)
{
    const Vec3 hips = point_sub(posture->hips, origin);
    for (int i = 0; i < asset->count; i++) {
        const int index = asset->joint_order[i];
        const Segment *segment = &asset->segments[index];
        const Transform to_parent =
            transform_inverse(pose_joint_model(pose, skeleton, skeleton->parents[segment->joint]));
        const Quat rotation = quat_mul(posture->rotations[index], quat_inverse(segment->axes));
        const Vec3 place = vec3_add(hips, joint_offset(posture, asset, index));
        pose_set_rotation(pose, segment->joint, quat_normalize(quat_mul(to_parent.rotation, rotation)));
        pose_set_translation(pose, segment->joint, transform_point(to_parent, place));
    }
}

void ragdoll_pose_at_rest(RagdollPose *posture, const PhysicsAsset *asset, Point origin, float yaw)
{
    posture->hips = point_add((Point){0, 0, 0}, asset->segments[0].rest_place);
    for (int index = 0; index < asset->count; index++)
        posture->rotations[index] = asset->segments[index].rest_rotation;
    ragdoll_pose_carry(posture, (Point){0, 0, 0}, origin, yaw);
}

void ragdoll_pose_limit(RagdollPose *posture, const PhysicsAsset *asset)
{
    posture->rotations[0] = quat_normalize(posture->rotations[0]);
    for (int index = 1; index < asset->count; index++) {
        const Segment *segment = &asset->segments[index];
        const Quat parent = posture->rotations[segment->parent];
        const Quat turn = joint_turn(segment_angles(segment, parent, posture->rotations[index]));
        posture->rotations[index] = quat_normalize(quat_mul(quat_mul(parent, segment->neutral), turn));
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
    return vec3_add(joint_offset(posture, asset, index),
                    quat_rotate(posture->rotations[index], asset->segments[index].center));
}

Vec3 bodies_velocity(const Bodies *bodies, const PhysicsAsset *asset, int index)
{
    Vec3 velocity = bodies->velocity;
    for (Vec3 arm = asset->segments[index].center; index != NO_SEGMENT;
         index = asset->segments[index].parent) {
        const Vec3 turned = quat_rotate(bodies->posture.rotations[index], arm);
        velocity = vec3_add(velocity, vec3_cross(bodies->spins[index], turned));
        arm = asset->segments[index].socket;
    }
    return velocity;
}

static Vec3 trunk_axis(const RagdollPose *posture, const PhysicsAsset *asset, Vec3 axis)
{
    const Quat chest = posture->rotations[asset->indices[SEGMENT_CHEST][SIDE_LEFT]];
    return vec3_lerp(quat_rotate(posture->rotations[0], axis), quat_rotate(chest, axis), 0.5f);
}

Vec3 ragdoll_pose_front(const RagdollPose *posture, const PhysicsAsset *asset)
{
    return trunk_axis(posture, asset, vec3(0, 1, 0));
}

Vec3 ragdoll_pose_spine(const RagdollPose *posture, const PhysicsAsset *asset)
{
    return trunk_axis(posture, asset, vec3(1, 0, 0));
}
