/// Layered blending, as in ALS: a single-frame overlay pose goes over a moving one, body part by body part.
///
/// The *motion* is the moving pose's difference from a plain reference pose. Each part becomes
/// lerp(moving, overlay + a fraction of the motion, its weight). The trunk, the head and the legs take that
/// difference in mesh space, so that it keeps its direction under any twist. Arms take it in local space.
#ifndef AMBLE_POSE_LAYERING_H
#define AMBLE_POSE_LAYERING_H

#include "pack/overlays.h"
#include "pose/pose.h"

/// The layer that weighs a part.
OverlayLayer layer_of_part(BodyPart part);

/// Fills a block for every eight joints.
void layering_prepare(LayerBlock *blocks, const RigBinding *rig, const OverlayPose *overlay);

/// The blocks are the overlay's, and `layers` stand in for its own.
void pose_layer(Pose *pose, const RigBinding *rig, const OverlayPose *overlay, const LayerBlock *blocks,
                const float layers[LAYER_COUNT]);

#endif
