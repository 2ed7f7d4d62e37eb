/// The gait generator's upper body. Its rhythm comes from the legs' phases, so it follows any footfalls.
#ifndef AMBLE_CORE_STARTER_GAIT_TRUNK_H
#define AMBLE_CORE_STARTER_GAIT_TRUNK_H

#include "core/starter/gait_effort.h"

/// Fills in the hips, spine and head of every pose.
void gait_pose_trunk(GaitGenerator *generator, const Effort *efforts);

#endif
