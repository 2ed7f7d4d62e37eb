/// Binds a pack's skeleton and clips to the kernels, measurements and masks that make poses from them.
#ifndef AMBLE_RIG_BINDING_H
#define AMBLE_RIG_BINDING_H

#include "pack/clip.h"
#include "pack/overlays.h"
#include "pose/pose.h"
#include "rig/bone_mask.h"
#include "rig/metrics.h"

/// Read-only, and shared by all of an archetype's characters.
typedef struct RigBinding {
    const amble_pack *pack;
    const PoseKernels *kernels;
    RigMetrics metrics;
    int swing_curves[SIDE_COUNT];        ///< Each foot's swing curve among the pack's, or -1.
    int layer_curves[LAYER_COUNT];       ///< Likewise for "layer.legs" and the other layers.
    uint32_t footstep_names[SIDE_COUNT]; ///< The sync markers' names, in the pack's strings.
    BodyPartMap parts;
    LayerBlock *stills; ///< The pack's overlay poses, ready to layer. Only an archetype's rig has them.
} RigBinding;

RigBinding rig_bind(const amble_pack *pack);

/// A clip's pose at a time, relative to its root.
void pose_sample(const RigBinding *rig, const Clip *clip, float time, Pose *out);

#endif
