/// The weight that a clip gives its own orientation warping.
#ifndef AMBLE_CONTROLLERS_WARPING_H
#define AMBLE_CONTROLLERS_WARPING_H

#include "graph/graph.h"

/// From 0 to 1, by the `mask.warping` curve at the player's time. The player must have a clip.
static inline float clip_warp_weight(const RigBinding *rig, Player player)
{
    return clamp(1 - rig_clip_curve(rig, &rig->pack->clips[player.clip], CURVE_MASK_WARPING, player.time), 0,
                 1);
}

#endif
