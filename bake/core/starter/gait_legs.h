/// The gait generator's legs: each foot rolls from heel to toe while planted, and swings between footfalls.
#ifndef AMBLE_CORE_STARTER_GAIT_LEGS_H
#define AMBLE_CORE_STARTER_GAIT_LEGS_H

#include "core/starter/gait_generator.h"

/// Fills in the feet of every pose, once the trunk is posed. Lowers the hips wherever a leg could not reach.
void gait_pose_legs(GaitGenerator *generator);

/// The least distance between the shins during the clip, once they are posed.
float gait_shin_gap(const GaitGenerator *generator);

#endif
