/// The playground's own world: one of each thing that feet and capsules find hard.
#ifndef AMBLE_PLAYGROUND_PARK_H
#define AMBLE_PLAYGROUND_PARK_H

#include "scenario/scenario.h"

/// A named part of the park.
typedef struct Station {
    const char *name;
    Vec3 sign;            ///< Where its name hangs.
    amble_placement spot; ///< Just before it, facing it.
} Station;

typedef struct Park {
    Station *stations;
    int station_count;
} Park;

/// Adds the boxes to a scenario.
Park park_build(Arena *arena, Scenario *scenario);

/// Gives a scenario the inputs of a short walk over the park.
void park_add_tour(Arena *arena, Scenario *scenario);

#endif
