/// The gait generator: from a root trajectory it plans footfalls, then poses the trunk, the arms and the
/// legs.
#ifndef AMBLE_CORE_STARTER_GAIT_TAKE_H
#define AMBLE_CORE_STARTER_GAIT_TAKE_H

#include "core/rig/rig.h"
#include "core/starter/trajectory.h"

/// The clip that follows a trajectory, complete but for its name and roles.
Take gait_take(Arena *arena, const Rig *mannequin, const RootTrajectory *trajectory);

#endif
