/// Stride warping: longer or shorter steps make up the travel that the play rate leaves.
#ifndef AMBLE_LOCOMOTION_STRIDE_WARP_H
#define AMBLE_LOCOMOTION_STRIDE_WARP_H

#include "module/module.h"

typedef struct StrideSettings {
    float shortest;
    float longest;
    float half_life;
} StrideSettings;

extern const Module STRIDE_WARP; ///< Holds the settings.

/// All zero leaves the steps as they are.
typedef struct Stride {
    Vec3 direction; ///< In the root's frame; of length up to 1.
    float stretch;  ///< The scale, less 1.
} Stride;

/// Fits the stride to the body's travel, by a weight from 0 to 1, and scales the pose's `motion` with it.
void stride_update(Stride *stride, const StrideSettings *settings, float weight, float extra_stretch,
                   Root *motion, Vec3 travel, float dt);

/// Where an ankle goes, in a frame that is turned by `yaw` from the root's. Foot placement reaches for it.
Vec3 stride_warp(Stride stride, float yaw, Vec3 hip, Vec3 ankle);

#endif
