/// Applying a pack's constraints to a pose.
#ifndef AMBLE_POSE_CONSTRAIN_H
#define AMBLE_POSE_CONSTRAIN_H

#include "pack/pack.h"
#include "pose/pose.h"

/// The last step of a pose. It keeps no state, and does not read the rotations that it replaces.
void pose_constrain(Pose *pose, const amble_pack *pack);

/// The joint whose limb a joint lies along: for a sleeve the arm that it is aimed down, and else itself.
int constrained_bearer(const amble_pack *pack, int joint);

#endif
