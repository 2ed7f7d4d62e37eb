/// The gait generator's arms: they swing with the legs, and break that rhythm to drive, brake and corner.
#ifndef AMBLE_CORE_STARTER_GAIT_ARMS_H
#define AMBLE_CORE_STARTER_GAIT_ARMS_H

#include "core/starter/gait_effort.h"

/// Fills in the arms of every pose, once the trunk is posed.
void gait_pose_arms(GaitGenerator *generator, const Effort *efforts);

#endif
