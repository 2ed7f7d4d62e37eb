/// What both kinds of depenetration need: where the body is known to be clear, and moving a hand or a foot.
#ifndef AMBLE_MODIFIERS_CLEARANCE_REACH_H
#define AMBLE_MODIFIERS_CLEARANCE_REACH_H

#include "modifiers/modifier.h"

/// The mover has made sure that its capsule is clear, so a sphere that lies inside it needs no query.
bool clearance_is_in_capsule(const Tick *tick, Vec3 center, float radius);

/// A point on the capsule's axis, near a height. One that is crossing an obstacle is only clear at its top.
Vec3 clearance_origin(const Tick *tick, float height);

/// Adds a push to a limb's IK goal.
void clearance_move_limb(const Tick *tick, IkLimb limb, Vec3 push);

#endif
