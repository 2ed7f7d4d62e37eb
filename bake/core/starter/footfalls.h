/// When and where the feet come down along a path.
#ifndef AMBLE_CORE_STARTER_FOOTFALLS_H
#define AMBLE_CORE_STARTER_FOOTFALLS_H

#include "core/starter/control_pose.h"
#include "core/starter/gait.h"
#include "core/starter/trajectory.h"

#define LONGEST_SWING 0.52f ///< Seconds that a foot is off the ground, at most.

/// A foot is down from the sample at which it lands through the one at which it lifts.
typedef struct Footfall {
    int lands;
    int lifts;
    Sole sole;                 ///< Where the foot is planted: flat, in world space.
    float traits[TRAIT_COUNT]; ///< Of the stride that begins here. All 0 for a foot that stands.
} Footfall;

/// One foot's footfalls, in order. They cover the path: the first lands before it, and the last lifts after
/// it.
typedef struct Footfalls {
    Footfall *items;
    int count;
} Footfalls;

void footfalls_plan(Arena *arena, const RootTrajectory *trajectory, const Path *path,
                    Footfalls feet[SIDE_COUNT]);

/// The last footfall that has landed by a sample.
const Footfall *footfall_at(const Footfalls *foot, int sample);

/// The leg's phase, as gait.h counts it. A foot that stands for long waits at GAIT_FLAT_PHASE.
float footfall_phase(const Footfall *footfall, int sample);

#endif
