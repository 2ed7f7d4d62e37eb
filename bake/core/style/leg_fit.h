/// Putting the feet of an edited take where they should be, with its hips at the height that this needs.
#ifndef AMBLE_CORE_STYLE_LEG_FIT_H
#define AMBLE_CORE_STYLE_LEG_FIT_H

#include "core/rig/rig.h"

/// Where one foot goes in one frame, in the space of the take's poses.
typedef struct FootGoal {
    Vec3 ankle;
    Quat rotation;
    float reach; ///< The distance from hip to ankle that the leg should have while it bears weight.
} FootGoal;

/// Takes a goal for each frame of each side, and needs the take's contacts. The hips sink until no leg that
/// bears weight is longer than its reach, and if they `may_rise` they also rise until one is that long.
void take_fit_legs(Take *take, FootGoal *const goals[SIDE_COUNT], bool may_rise);

/// Turns poses that are relative to the take's root into poses that hold its travel.
void take_apply_root(Take *take);

#endif
