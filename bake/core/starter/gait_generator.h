/// The gait generator's working state, which its steps share. gait_take.h runs them.
#ifndef AMBLE_CORE_STARTER_GAIT_GENERATOR_H
#define AMBLE_CORE_STARTER_GAIT_GENERATOR_H

#include "core/starter/footfalls.h"
#include "core/starter/gait.h"

/// Each array has an item for each sample of the path.
typedef struct GaitGenerator {
    Arena *scratch;
    const RootTrajectory *trajectory;
    Path path;
    Footfalls footfalls[SIDE_COUNT];
    float *phases[SIDE_COUNT];
    /// In world space. Until the legs are done, the feet are absolute, and not offsets from standing.
    ControlPose *poses;
} GaitGenerator;

/// A gait curve for one side, at a sample.
float gait_generator_curve(const GaitGenerator *generator, GaitCurve curve, Side side, int sample);

/// A gait curve of the two sides together, less what the trajectory's steadiness takes away.
typedef struct Rhythm {
    float shared;  ///< The part that is alike on the two sides, as a bob is.
    float opposed; ///< The part that is opposite, as a sway is. It is the left side's.
} Rhythm;

Rhythm gait_generator_rhythm(const GaitGenerator *generator, GaitCurve curve, int sample);

/// A trait of one side's strides, which passes smoothly from each to the next and fades as the body comes to
/// rest.
float gait_generator_trait(const GaitGenerator *generator, GaitTrait trait, Side side, int sample);

/// Adds a fraction of a pose, which is in the root's frame, to all but the feet of a sample's.
void gait_generator_add(GaitGenerator *generator, int sample, ControlPose pose, float weight);

#endif
