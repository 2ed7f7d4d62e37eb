/// Applying a pack's constraints to a pose.
#ifndef AMBLE_POSE_CONSTRAIN_H
#define AMBLE_POSE_CONSTRAIN_H

#include "pose/model_pose.h"

/// The last step of a pose. It keeps no state, and does not read the rotations that it replaces.
void pose_constrain(ModelPose *pose);

/// The joint whose limb a joint lies along: for a sleeve the arm that it is aimed down, and else itself.
int constrained_limb_joint(const amble_pack *pack, int joint);

#endif
