#include "body/hands.h"

#include "pose/ik.h"

static const float FASTEST_PUSH = 2.5f; ///< m/s, so that passing a corner is no pop.
static const float HAND_LENGTH =
    0.09f; ///< The wrist is kept this far from a wall, to leave room for the rest.

/// The push that takes a hand out of whatever lies between it and the capsule's axis.
static Vec3 wall_push(const Tick *tick, Vec3 hand)
{
    const Vec3 out = vec3_flat(hand);
    const Vec3 reach =
        vec3_add_scaled(out, vec3_direction(out, VEC3_ZERO), HAND_LENGTH * tick->puppet->physique.size);
    Hit hit;
    if (vec3_length(reach) < tick->mover_settings->radius ||
        !collision_ray(tick->collision, point_add(tick->mover->position, vec3(0, hand.y, 0)), reach, &hit))
        return VEC3_ZERO;
    return vec3_scale(hit.normal, -vec3_dot(vec3_sub(reach, vec3_limit(reach, hit.distance)), hit.normal));
}

void hands_avoid_walls(Hands *hands, float weight, const Tick *tick, Pose *pose)
{
    const Skeleton *skeleton = &tick->puppet->pack->skeleton;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT && tick->collision; side++) {
        const LimbJoints arm = {skeleton_limb(skeleton, side, BONE_UPPER_ARM),
                                skeleton_limb(skeleton, side, BONE_LOWER_ARM),
                                skeleton_limb(skeleton, side, BONE_HAND)};
        const Transform hand = pose_joint_model(pose, skeleton, arm.end);
        Vec3 *push = &hands->pushes[side];
        const Vec3 change = vec3_sub(vec3_scale(wall_push(tick, hand.translation), weight), *push);
        *push = vec3_add(*push, vec3_limit(change, FASTEST_PUSH * tick->dt));
        if (vec3_length(*push) == 0)
            continue;
        const Vec3 shoulder = pose_joint_model(pose, skeleton, arm.root).translation;
        const Vec3 elbow = pose_joint_model(pose, skeleton, arm.middle).translation;
        const LimbGoal goal = {.target = vec3_add(hand.translation, *push),
                               .bend = vec3_sub(elbow, vec3_lerp(shoulder, hand.translation, 0.5f))};
        ik_solve_pose(pose, skeleton, arm, goal, hand.rotation);
    }
}
