/// A pack, ready to be posed.
#ifndef AMBLE_RIG_BINDING_H
#define AMBLE_RIG_BINDING_H

#include "pack/clip.h"
#include "pack/overlays.h"
#include "pose/pose.h"
#include "rig/bone_mask.h"
#include "rig/metrics.h"

/// What poses are made from and with. It is the same for all of an archetype's characters.
typedef struct RigBinding {
    const amble_pack *pack;
    const PoseKernels *kernels;
    RigMetrics metrics;
    int swing_curves[SIDE_COUNT];        ///< Among the pack's curves, or -1.
    int layer_curves[LAYER_COUNT];       ///< The same, for "layer.legs" and so on.
    uint32_t footstep_names[SIDE_COUNT]; ///< Of the markers, in the pack's strings.
    BodyPartMap parts;
    LayerBlock *stills; ///< Of each of the pack's overlay poses in turn. Only an archetype's puppet has them.
} RigBinding;

RigBinding rig_bind(const amble_pack *pack);

/// A clip's pose at a time, relative to its root.
void pose_sample(const RigBinding *rig, const Clip *clip, float time, Pose *out);

#endif
