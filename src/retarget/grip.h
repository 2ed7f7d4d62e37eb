/// Hands that hold something, and how one body's grip is fitted to another.
#ifndef AMBLE_RETARGET_GRIP_H
#define AMBLE_RETARGET_GRIP_H

#include "pack/overlays.h"
#include "retarget/transfer.h"

/// The middle of the palm, in the plane of the hand's bones.
Vec3 edit_pose_palm(const EditPose *pose, Side side);

/// Two-bone IK: brings a wrist as near as it can to a position, with the elbow sticking out in a direction,
/// and gives the hand a rotation. The forearm takes half of its twist.
void arm_solve(EditPose *pose, const EditPose *rest, Side side, Vec3 wrist, Quat hand, Vec3 elbow);

/// Moves the targets of both wrists together, until each is within its arm's reach.
void edit_pose_bring_within_reach(const EditPose *pose, Vec3 wrists[SIDE_COUNT]);

/// Gives the palms the source's offset from each other, in proportion to the arms. The point between the
/// hands stays where retargeting put it, which is clear of the body.
void grip_match(EditPose *pose, const EditPose *source, const Transfer *transfer);

/// Notes where a pose has its off hand. `hand` holds the object: a Side, or NO_HAND.
void grip_measure(const EditPose *pose, int hand, OverlayPose *overlay);

#endif
