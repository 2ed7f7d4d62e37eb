/// A pack, ready to be posed.
#ifndef AMBLE_POSE_PUPPET_H
#define AMBLE_POSE_PUPPET_H

#include "pack/clip.h"
#include "pack/overlays.h"
#include "pack/physique.h"
#include "pose/parts.h"
#include "pose/pose.h"

/// What poses are made from and with. It is the same for all of an archetype's characters.
typedef struct Puppet {
    const amble_pack *pack;
    const PoseKernels *kernels;
    Physique physique;
    int swing_curves[SIDE_COUNT];        ///< Among the pack's curves, or -1.
    int layer_curves[LAYER_COUNT];       ///< The same, for "layer.legs" and so on.
    uint32_t footstep_names[SIDE_COUNT]; ///< Of the markers, in the pack's strings.
    PartMap parts;
    StillBlock *stills; ///< Of each of the pack's overlay poses in turn. Only an archetype's puppet has them.
} Puppet;

Puppet puppet_for(const amble_pack *pack);

/// A clip's pose at a time, relative to its root.
void puppet_sample(const Puppet *puppet, const Clip *clip, float time, Pose *out);

#endif
