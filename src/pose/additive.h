/// Additive poses, and mesh space. `out` may be any of the inputs.
///
/// A pose in mesh space holds each joint's rotation in the character's frame, and its translation and scale
/// as ever. It can be blended, subtracted and added like any other, and then keeps its directions however the
/// parents are posed.
#ifndef AMBLE_POSE_ADDITIVE_H
#define AMBLE_POSE_ADDITIVE_H

#include "pose/pose.h"

void pose_to_mesh_space(Pose *pose, const Skeleton *skeleton);
void pose_to_local_space(Pose *pose, const Skeleton *skeleton);

/// The additive that takes `reference` to `pose`.
void pose_subtract(Pose *out, const Pose *pose, const Pose *reference, int joint_count);

/// `base` with an additive applied at a weight.
void pose_add(Pose *out, const Pose *base, const Pose *additive, float weight, int joint_count);

/// Adds a frame's difference from a reference to a pose in local space, each joint by `weight` times its
/// entry in the mask. The frame and the reference are in local space too, and are used up.
void pose_add_difference(Pose *pose, const RigBinding *rig, Pose *frame, Pose *reference, bool in_mesh_space,
                         float weight, const float *mask);

#endif
