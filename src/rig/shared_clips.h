/// What a joined pack knows of the pack whose clips it plays. See docs/shared-clips.md.
///
/// Clips are sampled, blended and searched on the source's skeleton, and the result is then retargeted. The
/// calls are pointers because src/retarget, which fills them in, is built on the code that makes them.
#ifndef AMBLE_RIG_SHARED_CLIPS_H
#define AMBLE_RIG_SHARED_CLIPS_H

#include "rig/binding.h"

struct Pose;

struct SharedClips {
    RigBinding source; ///< With its masks, which are in the same order as the joined pack's.
    float scale;       ///< The body's leg length over the source's.
    /// From each feature bone of the body, once that is divided by the scale, to the source's, as both stand.
    Vec3 feature_offsets[FEATURE_BONE_COUNT];

    /// Makes a pose of the body from one of the source. The two may overlap.
    void (*retarget)(const RigBinding *rig, const struct Pose *source, struct Pose *out);

    /// The same, from a fractional frame of a clip.
    void (*sample)(const RigBinding *rig, const Keys *keys, float frame, struct Pose *out);
};

/// The binding of the skeleton that a pack's keys are for.
static inline const RigBinding *rig_of_keys(const RigBinding *rig)
{
    return rig->pack->shared ? &rig->pack->shared->source : rig;
}

#endif
