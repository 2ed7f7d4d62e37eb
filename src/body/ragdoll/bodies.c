#include "body/ragdoll/bodies.h"

// This runs in every tick, so it takes only rotations, and starts from the parent segment's where it can.
void placing_of_pose(Placing *placing, const RagdollRig *rig, const Skeleton *skeleton, const Pose *pose,
                     Point origin)
{
    const Transform hips = pose_joint_model(pose, skeleton, rig->segments[0].joint);
    Quat joints[MAX_SEGMENTS];
    joints[0] = hips.rotation;
    for (int index = 1; index < rig->count; index++) {
        const Segment *segment = &rig->segments[index];
        const int known = rig->segments[segment->parent].joint;
        Quat rotation = pose_rotation(pose, segment->joint);
        int above = skeleton->parents[segment->joint];
        for (; above != known && above != NO_JOINT; above = skeleton->parents[above])
            rotation = quat_mul(pose_rotation(pose, above), rotation);
        joints[index] = above == known ? quat_mul(joints[segment->parent], rotation) : rotation;
    }
    placing->hips = point_add(origin, hips.translation);
    for (int index = 0; index < rig->count; index++)
        placing->rotations[index] = quat_mul(joints[index], rig->segments[index].axes);
}

/// From the hips to a segment's joint.
static Vec3 joint_offset(const Placing *placing, const RagdollRig *rig, int index)
{
    Vec3 offset = VEC3_ZERO;
    for (; index > 0; index = rig->segments[index].parent) {
        const Segment *segment = &rig->segments[index];
        offset = vec3_add(offset, quat_rotate(placing->rotations[segment->parent], segment->socket));
    }
    return offset;
}

void placing_to_pose(const Placing *placing, const RagdollRig *rig, const Skeleton *skeleton, Pose *pose,
                     Point origin)
{
    const Vec3 hips = point_sub(placing->hips, origin);
    for (int i = 0; i < rig->count; i++) {
        const int index = rig->joint_order[i];
        const Segment *segment = &rig->segments[index];
        const Transform to_parent =
            transform_inverse(pose_joint_model(pose, skeleton, skeleton->parents[segment->joint]));
        const Quat rotation = quat_mul(placing->rotations[index], quat_inverse(segment->axes));
        const Vec3 place = vec3_add(hips, joint_offset(placing, rig, index));
        pose_set_rotation(pose, segment->joint, quat_normalize(quat_mul(to_parent.rotation, rotation)));
        pose_set_translation(pose, segment->joint, transform_point(to_parent, place));
    }
}

void placing_at_rest(Placing *placing, const RagdollRig *rig, Point origin, float yaw)
{
    placing->hips = point_add((Point){0, 0, 0}, rig->segments[0].rest_place);
    for (int index = 0; index < rig->count; index++)
        placing->rotations[index] = rig->segments[index].rest_rotation;
    placing_carry(placing, (Point){0, 0, 0}, origin, yaw);
}

void placing_limit(Placing *placing, const RagdollRig *rig)
{
    placing->rotations[0] = quat_normalize(placing->rotations[0]);
    for (int index = 1; index < rig->count; index++) {
        const Segment *segment = &rig->segments[index];
        const Quat parent = placing->rotations[segment->parent];
        const Quat turn = joint_turn(segment_angles(segment, parent, placing->rotations[index]));
        placing->rotations[index] = quat_normalize(quat_mul(quat_mul(parent, segment->neutral), turn));
    }
}

void placing_carry(Placing *placing, Point from, Point to, float turn)
{
    const Quat rotation = quat_from_yaw(turn);
    placing->hips = point_add(to, vec3_turn(point_sub(placing->hips, from), turn));
    for (int index = 0; index < MAX_SEGMENTS; index++)
        placing->rotations[index] = quat_mul(rotation, placing->rotations[index]);
}

Vec3 placing_center(const Placing *placing, const RagdollRig *rig, int index)
{
    return vec3_add(joint_offset(placing, rig, index),
                    quat_rotate(placing->rotations[index], rig->segments[index].center));
}

Vec3 bodies_velocity(const Bodies *bodies, const RagdollRig *rig, int index)
{
    Vec3 velocity = bodies->velocity;
    for (Vec3 arm = rig->segments[index].center; index != NO_SEGMENT; index = rig->segments[index].parent) {
        const Vec3 turned = quat_rotate(bodies->placing.rotations[index], arm);
        velocity = vec3_add(velocity, vec3_cross(bodies->spins[index], turned));
        arm = rig->segments[index].socket;
    }
    return velocity;
}

static Vec3 trunk_axis(const Placing *placing, const RagdollRig *rig, Vec3 axis)
{
    const Quat chest = placing->rotations[rig->indices[SEGMENT_CHEST][SIDE_LEFT]];
    return vec3_lerp(quat_rotate(placing->rotations[0], axis), quat_rotate(chest, axis), 0.5f);
}

Vec3 placing_front(const Placing *placing, const RagdollRig *rig)
{
    return trunk_axis(placing, rig, vec3(0, 1, 0));
}

Vec3 placing_spine(const Placing *placing, const RagdollRig *rig)
{
    return trunk_axis(placing, rig, vec3(1, 0, 0));
}
