/// One foot's part of foot placement.
#ifndef AMBLE_MODIFIERS_FEET_FOOT_H
#define AMBLE_MODIFIERS_FEET_FOOT_H

#include "modifiers/feet/leg_ik.h"

/// What the steps of placing one foot share.
typedef struct FootContext {
    Foot *foot;
    Leg *leg;
    const Foot *other;
    const FeetSettings *settings;
    const Tick *tick;
    const FootPlacementInput *input;
    Side side;
    float size;
    float hips_yaw;
} FootContext;

/// Decides whether the foot bears weight, and starts a corrective step if it is too far out of place.
/// `tolerance` is 1 for a body that has just come to rest, and more when a step would be a distraction.
void foot_decide(const FootContext *context, float tolerance);

/// Works out the shift and the twist, and sets the placed foot as it would be on level ground.
void foot_lock(const FootContext *context, bool anchored);

/// Moves a foot that is free to move.
void foot_push(const FootContext *context, Vec3 push);

/// Raises or lowers the placed foot to the ground under it, or along its way to the ground ahead.
void foot_fit_to_ground(const FootContext *context, bool started);

/// Remembers the placed foot in the frame of a body.
void foot_anchor(const FootContext *context, uint32_t body);

#endif
