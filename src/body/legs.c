#include "body/legs.h"

#include "body/footing.h"
#include "pose/warp.h"

// Near full reach a knee turns a long way for each millimetre, so a leg straightens freely only to a share
// of its length, and ever more slowly through a share of what is left.
static const float EASY_REACH = 0.98f;
static const float SWINGING_REACH = 0.92f; ///< A swinging leg straightens fast, and may fall short.
static const float SOFT_SHARE = 0.8f;
static const float FOLDED_REACH = 0.45f; ///< The pelvis sinks no nearer than this to the higher foot.
static const float LEAST_REACH = 0.35f;  ///< How far below the hip the ankle of a folded leg stays.

static const float HEEL_LIFT_SHARE = 0.6f; ///< Of the reach that standing right on tiptoe would gain.
static const float MOST_HEEL_LIFT = 35 * DEGREES;
static const float GROUND_SHARE =
    0.6f; ///< How far the pelvis goes down with the lower foot's ground, unasked.
static const float MOST_TOE_BEND = 55 * DEGREES;
static const float KNEE_FOLLOWS_FOOT = 0.5f;

Leg leg_of_pose(const Puppet *puppet, const Pose *pose, Side side)
{
    const Skeleton *skeleton = &puppet->pack->skeleton;
    const LegShape *shape = &puppet->physique.legs[side];
    const Transform hip = pose_joint_model(pose, skeleton, shape->hip);
    const Transform ankle = pose_joint_model(pose, skeleton, shape->ankle);
    const FootPose foot = {ankle.translation, foot_attitude(shape, ankle.rotation)};
    return (Leg){
        .shape = shape,
        .limb = {hip.translation, pose_joint_model(pose, skeleton, shape->knee).translation,
                 ankle.translation},
        .knee_axis = quat_rotate(hip.rotation, shape->hinge),
        .animated = foot,
        .placed = foot,
    };
}

/// The knee goes about half as far as the ankle does.
static Vec3 placed_knee(const Leg *leg)
{
    return vec3_add_scaled(leg->limb.middle, vec3_sub(leg->placed.ankle, leg->limb.end), 0.5f);
}

static float nearest_share(Vec3 start, Vec3 along, Vec3 point)
{
    return clamp(vec3_dot(vec3_sub(point, start), along) / vec3_dot(along, along), 0, 1);
}

// Going to and fro between two segments closes in on their nearest points.
Vec3 legs_shin_gap(const Leg *leg, const Leg *other)
{
    const Vec3 shin = vec3_sub(placed_knee(leg), leg->placed.ankle);
    const Vec3 other_shin = vec3_sub(placed_knee(other), other->placed.ankle);
    Vec3 here = vec3_add_scaled(leg->placed.ankle, shin, 0.5f);
    Vec3 there = here;
    for (int round = 0; round < 3; round++) {
        there = vec3_add_scaled(other->placed.ankle, other_shin,
                                nearest_share(other->placed.ankle, other_shin, here));
        here = vec3_add_scaled(leg->placed.ankle, shin, nearest_share(leg->placed.ankle, shin, there));
    }
    return vec3_sub(here, there);
}

static float easy_reach(const Leg *leg)
{
    return maximum(vec3_distance(leg->limb.root, leg->limb.end), EASY_REACH * leg->shape->length);
}

/// The highest that the pelvis can be, from where it is animated, for the leg to reach its foot.
static float highest_pelvis(const Leg *leg, float reach)
{
    const Vec3 up = vec3_sub(leg->limb.root, leg->placed.ankle);
    return sqrtf(maximum(square(reach) - square(up.x) - square(up.z), square(reach / 2))) - up.y;
}

/// The reach that a leg can gain by lifting its heel: only one that trails behind, on the move.
static float heel_lift_reach(const Leg *leg, const Gait *gait)
{
    const Vec3 ball = foot_point(leg->shape, leg->placed, SOLE_BALL);
    const Vec3 lever = vec3_sub(leg->placed.ankle, ball);
    const Vec3 to_hip = vec3_direction(vec3_sub(leg->limb.root, ball), VEC3_UP);
    const Vec3 forward = vec3_cross(quat_rotate(leg->placed.attitude, VEC3_LEFT), VEC3_UP);
    const float trailing = ramp(vec3_dot(to_hip, forward), -0.15f, 0.1f);
    const float moving = lerp(0.3f, 1, ramp(vec3_length(gait->velocity), 0, 0.5f));
    return HEEL_LIFT_SHARE * (vec3_length(lever) - vec3_dot(lever, to_hip)) * trailing * moving;
}

/// The placed ankle, drawn in if it is past an easy reach, and kept down if the leg cannot fold so far.
static Vec3 soften(const Leg *leg, Vec3 hip, float press)
{
    const float length = leg->shape->length;
    const float animated = vec3_distance(leg->limb.root, leg->limb.end);
    Vec3 reach = vec3_sub(leg->placed.ankle, hip);
    const float least = minimum(LEAST_REACH * length, leg->limb.root.y - leg->limb.end.y);
    reach.y = minimum(reach.y, -least);
    const float easy = maximum(animated, lerp(SWINGING_REACH, EASY_REACH, smoothstep(press)) * length);
    const float excess = maximum(vec3_length(reach) - easy, 0);
    const float room = maximum(SOFT_SHARE * (length - easy), 1e-6f);
    return vec3_add(hip, vec3_limit(reach, easy + room * (1 - exponential(-excess / room))));
}

/// Rolls the foot about its ball to bring the ankle nearer to the hip.
static void lift_heel(Leg *leg, Vec3 hip, float gain)
{
    const Vec3 ball = foot_point(leg->shape, leg->placed, SOLE_BALL);
    const Vec3 axis = quat_rotate(leg->placed.attitude, VEC3_LEFT);
    const Vec3 lever = vec3_sub(leg->placed.ankle, ball);
    const Vec3 to_hip = vec3_direction(vec3_sub(hip, leg->placed.ankle), VEC3_UP);
    const float gain_per_radian = maximum(vec3_dot(vec3_cross(axis, lever), to_hip), vec3_length(lever) / 2);
    const Quat roll = quat_from_axis_angle(axis, clamp(gain / gain_per_radian, 0, MOST_HEEL_LIFT));
    leg->placed = (FootPose){vec3_add(ball, quat_rotate(roll, lever)), quat_mul(roll, leg->placed.attitude)};
}

static float place_pelvis(Feet *feet, const FeetSettings *settings, const Leg *legs, const Gait *gait,
                          const Tick *tick)
{
    float wanted = 0;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT && tick_is_grounded(tick); side++) {
        const Leg *leg = &legs[side];
        const Foot *foot = &feet->feet[side];
        const float needed = highest_pelvis(leg, easy_reach(leg) + heel_lift_reach(leg, gait) / 2);
        wanted = minimum(wanted, needed * lerp(0.5f, 1, foot->press)); // A foot in the air can wait.
        wanted = minimum(wanted, GROUND_SHARE *
                                     (minimum(foot->shown.y, foot->landing_height) - gait->root.position.y));
    }
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Leg *leg = &legs[side];
        wanted = maximum(
            wanted, minimum(leg->placed.ankle.y + FOLDED_REACH * leg->shape->length - leg->limb.root.y, 0));
    }
    wanted = maximum(wanted, -settings->pelvis_drop * tick->puppet->physique.size);
    spring_update(&feet->pelvis, wanted,
                  spring_step(feet->started ? settings->pelvis_half_life : 0, tick->dt));
    return feet->pelvis.value;
}

/// Bends the toes up by as much as they would dig into the ground.
static void bend_toes(const Leg *leg, Vec3 ground, Vec3 normal, const Skeleton *skeleton, Pose *pose)
{
    const LegShape *shape = leg->shape;
    if (shape->toes == NO_JOINT)
        return;
    const Transform toes = pose_joint_model(pose, skeleton, shape->toes);
    const Quat attitude = quat_mul(toes.rotation, quat_inverse(shape->flat_toes));
    const float room = vec3_dot(vec3_sub(toes.translation, ground), normal) - shape->sole_heights[SOLE_BALL];
    const float allowed = clamp(room / (foot_length(shape) - shape->ball.z), 0, 1);
    const float dip = -vec3_dot(quat_rotate(attitude, VEC3_FORWARD), normal);
    if (dip <= allowed)
        return;
    const float bend = minimum(arc_cosine(allowed) - arc_cosine(dip), MOST_TOE_BEND);
    const Vec3 axis = quat_unrotate(shape->flat_toes, VEC3_LEFT);
    pose_set_rotation(pose, shape->toes,
                      quat_mul(pose_get(pose, shape->toes).rotation, quat_from_axis_angle(axis, -bend)));
}

void legs_reach(Feet *feet, const FeetSettings *settings, Leg legs[SIDE_COUNT], const Gait *gait,
                const Tick *tick, Pose *pose)
{
    const Skeleton *skeleton = &tick->puppet->pack->skeleton;
    const Vec3 rise = {0, place_pelvis(feet, settings, legs, gait, tick), 0};
    warp_whole(pose, skeleton, (Root){.position = rise});
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        Leg *leg = &legs[side];
        const Foot *foot = &feet->feet[side];
        const Vec3 hip = vec3_add(leg->limb.root, rise);
        const float lacking = vec3_distance(hip, leg->placed.ankle) - easy_reach(leg);
        const float gain = heel_lift_reach(leg, gait);
        if (lacking > 0)
            lift_heel(leg, hip, gain * (1 - exponential(-lacking / maximum(gain, 1e-6f))));
        const LimbGoal goal = {
            .target = soften(leg, hip, foot->press),
            .bend = vec3_cross(vec3_sub(leg->limb.end, leg->limb.root), leg->knee_axis),
            .swivel = -KNEE_FOLLOWS_FOOT * foot->twist.value,

        };
        const LimbJoints joints = {leg->shape->hip, leg->shape->knee, leg->shape->ankle};
        ik_solve_pose(pose, skeleton, joints, goal, quat_mul(leg->placed.attitude, leg->shape->flat_foot));
        bend_toes(leg, foot->shown, foot->normal, skeleton, pose);
    }
}
