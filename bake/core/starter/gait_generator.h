/// The gait generator's working state, which its steps share. gait_take.h runs them.
#ifndef AMBLE_CORE_STARTER_GAIT_GENERATOR_H
#define AMBLE_CORE_STARTER_GAIT_GENERATOR_H

#include "core/starter/footfalls.h"
#include "core/starter/gait.h"

/// What the generator's stages share. Its arrays have an item for each sample of the path.
typedef struct GaitGenerator {
    Arena *scratch;
    const RootTrajectory *trajectory;
    Path path;
    Footfalls footfalls[SIDE_COUNT];
    float *phases[SIDE_COUNT];
    /// In the world. Until the legs are done, the feet are in full, not from where they stand.
    ControlPose *poses;
} GaitGenerator;

/// A gait curve for one side, at a sample. Going backward plays the stride in reverse.
float gait_generator_curve(const GaitGenerator *generator, GaitCurve curve, Side side, int sample);

#endif
