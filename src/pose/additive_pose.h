/// Single frames of clips as mesh-space additives, made once with the archetype: aim poses and lean poses.
#ifndef AMBLE_POSE_ADDITIVE_POSE_H
#define AMBLE_POSE_ADDITIVE_POSE_H

#include "pose/pose.h"

/// A frame of a clip. NO_CLIP is the rest pose.
typedef struct ClipFrame {
    int clip;
    float time;
} ClipFrame;

/// The reference that a clip states, or else the fallback.
ClipFrame additive_reference(const amble_pack *pack, int clip, ClipFrame fallback);

/// The first frame of a stance's still pose or idle: the item's own if it has one. Of the two, one that the
/// user made comes first, and then the still pose.
ClipFrame stance_frame(const RigBinding *rig, int item, RoleGait stance);

/// Writes a frame's difference from a reference, in mesh space.
void additive_pose_make(Pose *out, const RigBinding *rig, ClipFrame frame, ClipFrame reference, Pose *spare);

/// Mixes additives, and returns the sum of their weights. If that is 0, `out` is left alone.
float additive_poses_mix(Pose *out, const RigBinding *rig, const Pose *const *additives, const float *weights,
                         int count);

/// Adds one to a pose in local space.
void additive_pose_apply(Pose *pose, const RigBinding *rig, const Pose *additive, float weight);

#endif
