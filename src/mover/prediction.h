/// Trajectory prediction: where the mover will be if the intent is held. For stop prediction, see drive.h.
#ifndef AMBLE_MOVER_PREDICTION_H
#define AMBLE_MOVER_PREDICTION_H

#include "mover/mover.h"

enum {
    PREDICTION_CAPACITY = 16
};

typedef struct PredictedSample {
    Vec3 offset;   ///< From the capsule's bottom now, along the world's axes.
    Vec3 velocity; ///< As Mover.velocity.
    bool airborne;
} PredictedSample;

typedef struct Prediction {
    PredictedSample samples[PREDICTION_CAPACITY]; ///< One for each time asked for.
} Prediction;

/// Runs the mover's own rules ahead to each of `count` rising times, in seconds from now. It works in the
/// base's frame, where everything is taken to stand still, and no new jump starts. Open ground costs two
/// queries a sample, and rest none.
void mover_predict(const Mover *mover, const MoverSettings *settings, const amble_collision *collision,
                   const MoverIntent *intent, const float *times, int count, Prediction *prediction);

/// mover_predict with no queries, for a grounded mover: as if its ground and its walls went on for ever.
void mover_extrapolate(const Mover *mover, const MoverSettings *settings, const MoverIntent *intent,
                       const float *times, int count, Prediction *prediction);

#endif
