/// Giving root motion to clips that were animated in place, from how their planted feet slide. The take must
/// have a root, and its rig must have its standing pose (rig_stand).
#ifndef AMBLE_CORE_RIG_TRAVEL_H
#define AMBLE_CORE_RIG_TRAVEL_H

#include "core/rig/rig.h"

/// Moves a frame's root, and its body with it.
void take_carry_frame(Take *take, int frame, Root to);

/// If a loop strides in place with its feet on the floor, moves it so that its planted feet stay still. Gives
/// the velocity that it added, or zero. Call it after take_close_loop.
///
/// A take that is known to be a gait has a `heading` from its facing, which may be a guess; for any other
/// that is NULL. It may then bounce and miss the floor, and goes that way if its feet leave the matter open.
Vec3 take_add_travel(Take *take, const float *heading);

/// Adds such travel to a start, a stop or a pivot, whose speed changes. Returns false if it then goes
/// nowhere.
bool take_follow_feet(Take *take);

/// Adds the root's rotation to a turn in place whose body faces one way while its feet slide round. They give
/// its timing, and its angle too if `angle` is 0. Returns false if it then turns by nothing.
bool take_turn_by_feet(Take *take, float angle);

#endif
