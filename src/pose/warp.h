/// Edits to a pose that are given in model space, whatever the joints' own axes.
#ifndef AMBLE_POSE_WARP_H
#define AMBLE_POSE_WARP_H

#include "pose/pose.h"

/// Turns a joint about itself, with all that hangs from it.
void warp_turn_joint(Pose *pose, const Skeleton *skeleton, int joint, Quat turn);

/// Moves and turns the whole body.
void warp_whole(Pose *pose, const Skeleton *skeleton, Root placement);
void warp_transform(Pose *pose, const Skeleton *skeleton, Transform transform);

/// Turns the chest by a rotation vector, sharing it equally along the spine.
void warp_spine(Pose *pose, const Skeleton *skeleton, Vec3 turn);

/// The same for the head, along the neck.
void warp_neck(Pose *pose, const Skeleton *skeleton, Vec3 turn);

/// Turns the stride about the vertical and leaves the chest facing as it was. The hips and the thighs each
/// take a share, so the feet travel the new way with no IK.
void warp_orientation(Pose *pose, const Skeleton *skeleton, float angle);

#endif
