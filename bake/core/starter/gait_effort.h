/// How hard the body works to change its pace. Each measure is a spring on the path, so the parts that follow
/// it start late, overshoot and settle, each in its own time.
#ifndef AMBLE_CORE_STARTER_GAIT_EFFORT_H
#define AMBLE_CORE_STARTER_GAIT_EFFORT_H

#include "core/starter/gait_generator.h"

#define MOST_STRAIN 21.0f

/// The effort at one sample. Unless a unit is given, each runs from 0 to about 1.
typedef struct Effort {
    float strain;      ///< The size of the lean that the path has lately needed, in degrees.
    float run;         ///< How far the arms are up, as in a run.
    float turn;        ///< Turning in place.
    float driving;     ///< Speeding up.
    float braking;     ///< It lingers after the body has stopped.
    float cornering;   ///< Positive to the left, and negative to the right.
    float pelvis_fold; ///< Bending at the hips to push. The chest follows, and then the head.
    float chest_fold;
    float head_fold;
    Vec3 trail; ///< Where loose arms are left by the acceleration, in world space.
} Effort;

/// An item for each sample of the path.
const Effort *gait_efforts(const GaitGenerator *generator);

#endif
