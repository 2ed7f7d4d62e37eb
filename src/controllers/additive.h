/// Playing additive clips over a pose, each against the reference and in the space that it states.
#ifndef AMBLE_CONTROLLERS_ADDITIVE_H
#define AMBLE_CONTROLLERS_ADDITIVE_H

#include "graph/graph.h"

/// One of several additives that are mixed. One with no clip or no weight is left out.
typedef struct AdditivePart {
    Player *player;
    float rate;
    float weight;
} AdditivePart;

/// Mixes the parts by their weights, and adds the result at `alpha`.
PoseRef additives_record(Graph *graph, PoseRef pose, const AdditivePart *parts, int count, float alpha);

#endif
