#include "body/hands.h"

#include "pose/ik.h"

static const float FASTEST_PUSH = 2.5f; ///< m/s, so that passing a corner is no pop.
/// The wrist is kept this far from a wall, to leave room for the rest.
static const float HAND_LENGTH = 0.09f;

/// The push that takes a hand out of whatever lies between it and the capsule's axis.
static Vec3 wall_push(const Tick *tick, Vec3 hand)
{
    const Vec3 out = vec3_flat(hand);
    const Vec3 reach =
        vec3_add_scaled(out, vec3_direction(out, VEC3_ZERO), HAND_LENGTH * tick->rig->metrics.size);
    Hit hit;
    if (tick->skip_cosmetic_queries || vec3_length(reach) < tick->mover_settings->radius ||
        !collision_ray(tick->collision, point_add(tick->mover->position, vec3(0, hand.y, 0)), reach, &hit))
        return VEC3_ZERO;
    return vec3_scale(hit.normal, -vec3_dot(vec3_sub(reach, vec3_limit(reach, hit.distance)), hit.normal));
}

/// The least push that does the work of both.
static Vec3 joint_push(Vec3 a, Vec3 b)
{
    const Vec3 way = vec3_direction(b, VEC3_ZERO);
    return vec3_add_scaled(a, way, maximum(vec3_length(b) - vec3_dot(a, way), 0));
}

static void follow_push(Vec3 *push, Vec3 wanted, float dt)
{
    *push = vec3_add(*push, vec3_limit(vec3_sub(wanted, *push), FASTEST_PUSH * dt));
}

/// Swings an elbow down and away from a wall, about the line from the shoulder to the hand.
static void tuck_elbow(Vec3 *push, float weight, Side side, const Tick *tick, Pose *pose)
{
    if (weight == 0 && vec3_length(*push) == 0)
        return;
    const Skeleton *skeleton = &tick->rig->pack->skeleton;
    const LimbJoints joints = ik_arm(skeleton, side);
    follow_push(push, vec3_scale(wall_push(tick, pose_joint_place(pose, skeleton, joints.middle)), weight),
                tick->dt);
    if (vec3_length(*push) == 0)
        return;
    const LimbModels arm = ik_limb_models(pose, skeleton, joints);
    const Vec3 line = vec3_direction(vec3_sub(arm.end.translation, arm.root.translation), VEC3_UP);
    const Vec3 bend = vec3_reject(vec3_sub(arm.middle.translation, arm.root.translation), line);
    const Vec3 tucked = vec3_add_scaled(vec3_add(bend, *push), VEC3_UP, -vec3_length(*push));
    const LimbGoal goal = {arm.end.translation, bend, .swivel = vec3_angle_about(line, bend, tucked)};
    ik_solve_models(pose, joints, arm, goal, arm.end.rotation);
}

void hands_avoid_walls(Hands *hands, float weight, float together, const Tick *tick, Pose *pose)
{
    if (!tick->collision)
        return;
    const Skeleton *skeleton = &tick->rig->pack->skeleton;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Vec3 hand = pose_joint_place(pose, skeleton, skeleton_limb(skeleton, side, BONE_HAND));
        follow_push(&hands->pushes[side], vec3_scale(wall_push(tick, hand), weight), tick->dt);
    }
    const Vec3 shared = joint_push(hands->pushes[SIDE_LEFT], hands->pushes[SIDE_RIGHT]);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Vec3 push = vec3_lerp(hands->pushes[side], shared, together);
        if (vec3_length(push) == 0)
            continue;
        const LimbModels arm = ik_limb_models(pose, skeleton, ik_arm(skeleton, side));
        const LimbGoal goal = {.target = vec3_add(arm.end.translation, push),
                               .bend = vec3_sub(arm.middle.translation,
                                                vec3_lerp(arm.root.translation, arm.end.translation, 0.5f))};
        ik_solve_models(pose, ik_arm(skeleton, side), arm, goal, arm.end.rotation);
    }
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        tuck_elbow(&hands->elbow_pushes[side], weight * together, side, tick, pose);
}
