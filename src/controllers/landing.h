/// The layered and distance controllers' landing recovery: an additive dip, under which the legs keep moving.
#ifndef AMBLE_CONTROLLERS_LANDING_H
#define AMBLE_CONTROLLERS_LANDING_H

#include "controllers/clip_set.h"
#include "graph/graph.h"

typedef struct LandingRecovery {
    Player players[2]; ///< Light and heavy.
    float heaviness;   ///< The blend from the light clip, at 0, to the heavy one.
    float weight;      ///< Of the additive. It fades to 0 as the clip ends.
} LandingRecovery;

void landing_begin(LandingRecovery *landing, const ClipSet *clips, float weight, float heaviness);

/// Adds the dip to a pose, scaled by `depth`. A `speed_up` of 1 plays it faster, as a moving body needs.
PoseRef landing_record(LandingRecovery *landing, Graph *graph, PoseRef pose, float depth, float speed_up);

#endif
