#include "rig/metrics.h"

static const float ADULT_LEG_LENGTH = 0.86f;
static const float SHORTEST_LEG = 0.01f;

/// Where the ball is taken to be on a foot with no toes, as fractions of the leg's length.
static const float BALL_AHEAD = 0.15f;
static const float BALL_HEIGHT = 0.025f;

static const float OVERHANG = 0.07f; ///< Of heel and toes, as a fraction of the leg's length.

static LegMetrics measure_leg(const Skeleton *skeleton, Side side)
{
    LegMetrics leg = {
        .hip = skeleton_limb(skeleton, side, BONE_UPPER_LEG),
        .knee = skeleton_limb(skeleton, side, BONE_LOWER_LEG),
        .ankle = skeleton_limb(skeleton, side, BONE_FOOT),
        .toes = skeleton_limb(skeleton, side, BONE_TOES),
    };
    const Transform hip = skeleton_joint_model(skeleton, skeleton->rest, leg.hip);
    const Vec3 knee = skeleton_joint_model(skeleton, skeleton->rest, leg.knee).translation;
    const Transform ankle = skeleton_joint_model(skeleton, skeleton->rest, leg.ankle);
    leg.length = vec3_distance(hip.translation, knee) + vec3_distance(knee, ankle.translation);
    leg.length = maximum(leg.length, SHORTEST_LEG);
    leg.hinge = quat_unrotate(hip.rotation, VEC3_LEFT);

    Vec3 ball = {0, BALL_HEIGHT * leg.length - ankle.translation.y, BALL_AHEAD * leg.length};
    Transform toes = ankle;
    if (leg.toes != NO_JOINT) {
        toes = skeleton_joint_model(skeleton, skeleton->rest, leg.toes);
        ball = vec3_sub(toes.translation, ankle.translation);
    }
    const float splay = vec3_yaw(ball);
    leg.flat_foot = quat_mul(quat_from_yaw(-splay), ankle.rotation);
    leg.flat_toes = quat_mul(quat_from_yaw(-splay), toes.rotation);
    leg.ball = vec3_turn(ball, -splay);
    leg.overhang = OVERHANG * leg.length;
    leg.sole_heights[SOLE_HEEL] = ankle.translation.y;
    leg.sole_heights[SOLE_BALL] = ankle.translation.y + ball.y;
    return leg;
}

RigMetrics rig_measure(const Skeleton *skeleton)
{
    RigMetrics metrics = {.legs = {measure_leg(skeleton, SIDE_LEFT), measure_leg(skeleton, SIDE_RIGHT)}};
    metrics.size = (metrics.legs[SIDE_LEFT].length + metrics.legs[SIDE_RIGHT].length) / 2 / ADULT_LEG_LENGTH;
    metrics.hips_height =
        skeleton_joint_model(skeleton, skeleton->rest, skeleton->bones[BONE_HIPS]).translation.y;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const int arm = skeleton_limb(skeleton, side, BONE_UPPER_ARM);
        metrics.elbows[side] =
            quat_unrotate(skeleton_joint_model(skeleton, skeleton->rest, arm).rotation, vec3(0, 0, -1));
    }
    return metrics;
}
