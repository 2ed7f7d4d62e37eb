/// Standing a rig in the pose that it was modelled in.
#ifndef AMBLE_CORE_RIG_MODELLED_H
#define AMBLE_CORE_RIG_MODELLED_H

#include "core/rig/edit_pose.h"

/// The height from the ankles up to the head, in leg lengths.
float edit_pose_height(const EditPose *pose);

/// That height with the legs and the back straight.
float edit_pose_full_height(const EditPose *pose);

/// How far a pose is from upright and symmetric, in leg lengths.
float edit_pose_asymmetry(const EditPose *pose);

/// The height of a standing foot's lowest joint. A file's floor need not be at zero, so a measured height
/// that no foot could have gives way to the usual one.
float edit_pose_sole_height(const EditPose *pose, float measured);

/// Takes up the pose that the mesh was bound in, if that stands better: a file may be saved in mid-stride.
void edit_pose_prefer_bind_pose(Arena *arena, EditPose *pose);

/// Turns and moves the pose, only as far as it must, to stand at the origin and face +Z.
void edit_pose_stand_as_modelled(Arena *arena, EditPose *pose);

#endif
