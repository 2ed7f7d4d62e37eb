/// Laying a still pose over a moving one, part by part.
///
/// The *motion* is the moving pose's difference from a plain reference pose. Each part becomes
/// lerp(moving, still + a share of the motion, its weight). The trunk, the head and the legs take that
/// difference in mesh space, so that it keeps its direction however the still pose twists them. Arms take it
/// in local space.
#ifndef AMBLE_POSE_LAYERING_H
#define AMBLE_POSE_LAYERING_H

#include "pack/overlays.h"
#include "pose/pose.h"

/// The layer that weighs a part.
OverlayLayer layer_of_part(BodyPart part);

/// Fills a block for every eight joints.
void layering_prepare(LayerBlock *blocks, const RigBinding *rig, const OverlayPose *still);

/// The blocks are the still pose's, and `layers` stand in for its own.
void pose_layer(Pose *pose, const RigBinding *rig, const OverlayPose *still, const LayerBlock *blocks,
                const float layers[LAYER_COUNT]);

#endif
