/// Finding the fingers of a hand.
#ifndef AMBLE_CORE_RIG_FIND_FINGERS_H
#define AMBLE_CORE_RIG_FIND_FINGERS_H

#include "core/rig/joint_tree.h"

enum {
    FINGER_COUNT = 5,
    FINGER_BONES = 3
};

/// The first bone of a finger, counted from the thumb.
static inline Bone finger_bone(Side side, int finger)
{
    return bone_on(side, (Bone)(BONE_THUMB + FINGER_BONES * finger));
}

/// Fills in the fingers below a hand that is known: by name, or else in order across the palm.
void find_fingers(const JointTree *tree, Side side, int16_t bones[BONE_COUNT]);

#endif
