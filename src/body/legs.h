/// Making the legs and the pelvis reach the feet. Everything is in stage space.
#ifndef AMBLE_BODY_LEGS_H
#define AMBLE_BODY_LEGS_H

#include "body/feet.h"
#include "pose/ik.h"

typedef struct Leg {
    const LegMetrics *shape;
    LimbModels models;
    Limb limb;      ///< As animated.
    Vec3 knee_axis; ///< As animated.
    FootPose animated;
    FootPose placed;
    float clearance;  ///< Of the placed foot's lowest point.
    float heel_reach; ///< What lifting the heel of the placed foot would gain.
} Leg;

Leg leg_of_pose(const RigBinding *rig, const Pose *pose, Side side);

/// From the other leg's shin to this one's, where the placed legs pass closest.
Vec3 legs_shin_gap(const Leg *leg, const Leg *other);

/// Straightens the knees a little, lifts a trailing heel, and only then lowers the pelvis; then solves both
/// legs and keeps the toes out of the ground.
void legs_reach(Feet *feet, const FeetSettings *settings, Leg legs[SIDE_COUNT],
                const FootPlacementInput *input, const Tick *tick, Pose *pose);

#endif
