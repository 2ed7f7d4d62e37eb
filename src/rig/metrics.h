/// A humanoid's measurements, taken from its rest pose, in terms that do not depend on its joints' axes.
#ifndef AMBLE_RIG_METRICS_H
#define AMBLE_RIG_METRICS_H

#include "pack/skeleton.h"

/// The two points on which a foot stands. The heel is measured at the ankle.
typedef enum SolePoint {
    SOLE_HEEL,
    SOLE_BALL,
    SOLE_POINTS
} SolePoint;

typedef struct LegMetrics {
    int hip; ///< Joints. The toes may be NO_JOINT.
    int knee;
    int ankle;
    int toes;
    float length;   ///< Thigh and shin together.
    Vec3 hinge;     ///< The character's left in the thigh's frame: the knee's axis.
    Quat flat_foot; ///< The ankle's model rotation when its sole is flat and points at +Z.
    Quat flat_toes; ///< The toes' model rotation, with the foot like that.
    Vec3 ball;      ///< From the ankle to the ball, with the foot like that.
    float overhang; ///< How far the heel reaches behind the ankle, and the toes past the ball.
    float sole_heights[SOLE_POINTS]; ///< Each point's height, with the foot like that.
} LegMetrics;

typedef struct RigMetrics {
    float size; ///< Leg length over a typical adult's. Tuned lengths and speeds are scaled by it.
    float hips_height;
    LegMetrics legs[SIDE_COUNT];
    Vec3 elbows[SIDE_COUNT]; ///< The direction in which each elbow points, in its upper arm's frame.
} RigMetrics;

RigMetrics rig_measure(const Skeleton *skeleton);

/// A foot's rotation from flat and pointing at +Z, given its ankle's model rotation.
static inline Quat foot_orientation(const LegMetrics *leg, Quat ankle_rotation)
{
    return quat_mul(ankle_rotation, quat_inverse(leg->flat_foot));
}

/// A foot in character space.
typedef struct FootPose {
    Vec3 ankle;
    Quat orientation; ///< From flat and pointing at +Z.
} FootPose;

static inline Vec3 foot_point(const LegMetrics *leg, FootPose foot, SolePoint point)
{
    return point == SOLE_HEEL ? foot.ankle : vec3_add(foot.ankle, quat_rotate(foot.orientation, leg->ball));
}

#endif
