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

/// A gait curve for one side, at a sample. Going backward plays the stride in reverse.
float gait_generator_curve(const GaitGenerator *generator, GaitCurve curve, Side side, int sample);

#endif
