/// Laying a still pose over a moving one, part by part.
///
/// The *motion* is the moving pose's difference from a plain reference pose. Each part becomes
/// lerp(moving, still + a share of the motion, its weight). The trunk, the head and the legs take that
/// difference in mesh space, so that it keeps its direction however the still pose twists them. Arms take it
/// in local space.
#ifndef AMBLE_POSE_LAYERING_H
#define AMBLE_POSE_LAYERING_H

#include "pack/overlays.h"
#include "pose/puppet.h"

enum {
    LAYERING_ROOM = 2 ///< In poses.
};

/// The layer that weighs a part.
OverlayLayer layer_of_part(BodyPart part);

/// `layers` stand in for the still pose's own. `room` is scratch memory, aligned as floats.
void pose_lay_over(Pose *pose, const Puppet *puppet, const OverlayPose *still,
                   const float layers[LAYER_COUNT], void *room);

#endif
