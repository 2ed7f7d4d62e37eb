/// The checks that paths and interactions share.
#ifndef AMBLE_CHARACTER_API_MOVEMENT_H
#define AMBLE_CHARACTER_API_MOVEMENT_H

#include "character/tick.h"

/// Checks a place to go to. `noun` names it in the error.
bool goal_check(Point goal, float yaw, uint32_t body, const Tick *tick, const char *noun, amble_error *error);

/// Checks and copies a host's path.
bool path_plan_read(PathPlan *plan, const amble_path *given, uint32_t most_points, amble_error *error);

/// The host's path in this release's layout. NULL gives an empty one.
amble_path path_as_given(const amble_path *given);

#endif
