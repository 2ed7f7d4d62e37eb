/// Making the legs and the pelvis reach the feet. Everything is in stage space.
#ifndef AMBLE_MODIFIERS_FEET_LEG_IK_H
#define AMBLE_MODIFIERS_FEET_LEG_IK_H

#include "modifiers/feet/feet.h"

typedef struct Leg {
    const LegMetrics *shape;
    Limb limb; ///< As animated.
    FootPose animated;
    FootPose placed;
    float clearance;  ///< Of the placed foot's lowest point.
    float heel_reach; ///< What lifting the heel of the placed foot would gain.
} Leg;

/// From the other leg's shin to this one's, where the placed legs pass closest.
Vec3 legs_shin_gap(const Leg *leg, const Leg *other);

/// Sets both legs' goals. To reach a foot it straightens the knee a little, lifts a trailing heel, and only
/// then lowers the pelvis.
void legs_set_goals(Feet *feet, const FeetSettings *settings, Leg legs[SIDE_COUNT],
                    const FootPlacementInput *input, const Tick *tick);

/// After IK, bends the toes up by as much as they would dig into the ground.
void legs_bend_toes(const ModuleData *module, const Tick *tick);

#endif
