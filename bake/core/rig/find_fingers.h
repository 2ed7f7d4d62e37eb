/// Finding the fingers of a hand.
#ifndef AMBLE_CORE_RIG_FIND_FINGERS_H
#define AMBLE_CORE_RIG_FIND_FINGERS_H

#include "core/rig/joint_tree.h"
#include "retarget/hands.h"

/// Fills in the fingers below a hand that is known: by name, or else in order across the palm.
void find_fingers(const JointTree *tree, Side side, int16_t bones[BONE_COUNT]);

#endif
