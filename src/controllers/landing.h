/// The landing recovery of the layered and distance controllers: a dip that is added to the pose, so that the
/// legs can go on under it.
#ifndef AMBLE_CONTROLLERS_LANDING_H
#define AMBLE_CONTROLLERS_LANDING_H

#include "controllers/clip_set.h"
#include "graph/graph.h"

typedef struct LandingRecovery {
    Player players[2]; ///< Light and heavy.
    float heaviness;   ///< 0 is the light clip alone.
    float weight;      ///< It fades to 0 as the clip ends.
} LandingRecovery;

void landing_begin(LandingRecovery *landing, const ClipSet *clips, float weight, float heaviness);

/// Adds the dip to a pose, scaled by `depth`. A `hurry` of 1 plays it faster, as a moving body needs.
PoseRef landing_record(LandingRecovery *landing, Graph *graph, PoseRef pose, float depth, float hurry);

#endif
