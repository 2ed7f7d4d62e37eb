/// The gait generator: from a course it plans footfalls, then poses the trunk, the arms and the legs.
#ifndef AMBLE_CORE_STARTER_GAIT_GENERATOR_H
#define AMBLE_CORE_STARTER_GAIT_GENERATOR_H

#include "core/starter/footfalls.h"
#include "core/starter/gait.h"

/// The clip for a course, with all but its name and roles.
Take walker_take(Arena *arena, const Rig *mannequin, const Course *course);

/// What the generator's stages share. Its arrays have an item for each sample of the path.
typedef struct ClipWalker {
    Arena *scratch;
    const Course *course;
    Path path;
    Footfalls footfalls[SIDE_COUNT];
    float *phases[SIDE_COUNT];
    /// In the world. Until the legs are done, the feet are in full, not from where they stand.
    Posture *postures;
} ClipWalker;

/// A gait curve for one side, at a sample. Going backward plays the stride in reverse.
float walker_curve(const ClipWalker *walker, GaitCurve curve, Side side, int sample);

/// The hips, spine, head and arms.
void walker_pose_trunk(ClipWalker *walker);

/// The feet. Lowers the hips wherever a leg could not reach otherwise.
void walker_pose_legs(ClipWalker *walker);

#endif
