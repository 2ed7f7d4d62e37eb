/// Rotations that are spread over several joints, given in model space.
#ifndef AMBLE_POSE_WARP_H
#define AMBLE_POSE_WARP_H

#include "pose/model_pose.h"

/// Rotates the last of some consecutive bones by a rotation vector, to which each of them adds an equal part.
void warp_chain(ModelPose *pose, Bone first, Bone last, Vec3 rotation);

/// Orientation warping: turns the stride about the vertical, and leaves the chest facing as it was. The hips
/// and the thighs each take a part of the angle, so the feet travel the new way with no IK.
void warp_orientation(Pose *local, const RigBinding *rig, float angle);

#endif
