/// Hands and fingers in model space.
#ifndef AMBLE_RETARGET_HANDS_H
#define AMBLE_RETARGET_HANDS_H

#include "retarget/edit_pose.h"

enum {
    FINGER_COUNT = 5,
    FINGER_BONES = 3
};

/// The first bone of a finger, counted from the thumb.
static inline Bone finger_bone(Side side, int finger)
{
    return bone_on(side, (Bone)(BONE_THUMB + FINGER_BONES * finger));
}

/// Whether the hand has knuckles enough to show which way its palm faces.
bool hand_has_palm(const EditPose *pose, Side side);

/// Turns a hand, and each finger that both have, to lie as another pose's does. Both must have palms.
void hand_match(EditPose *pose, const EditPose *other, Side side);

/// Rolls a hanging forearm so that the palm faces the thigh.
void hand_hang(EditPose *pose, const EditPose *rest, Side side);

/// Curls the fingers as a hand does that holds nothing.
void hand_relax(EditPose *pose, const EditPose *rest, Side side);

#endif
