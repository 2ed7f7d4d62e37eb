/// Making each of a clip's strides unlike the last, and its left unlike its right, by as much as people's
/// are.
#ifndef AMBLE_CORE_STARTER_VARIATION_H
#define AMBLE_CORE_STARTER_VARIATION_H

#include "core/starter/gait.h"
#include "core/starter/trajectory.h"

/// The traits of a few strides, which a clip repeats. Steps are counted from the trajectory's planted foot.
typedef struct Variation {
    int strides;
    float sides[SIDE_COUNT][TRAIT_COUNT];      ///< What all the strides of a foot share.
    float steps[2 * MAX_STRIDES][TRAIT_COUNT]; ///< What each step adds. Each foot's sum to 0.
} Variation;

/// Draws the strides for a trajectory, from its seed and its style.
Variation variation_draw(const RootTrajectory *trajectory, const Path *path);

/// One of a step's traits. The step may be any whole number.
float variation_trait(const Variation *variation, int step, Side side, GaitTrait trait);

/// How late chance has made a step land, as a fraction of a step. It is 0 for step 0.
float variation_lateness(const Variation *variation, int step);

#endif
