/// The playground's own world: one of each thing that feet and capsules find hard, and of each thing to do.
#ifndef AMBLE_PLAYGROUND_PARK_H
#define AMBLE_PLAYGROUND_PARK_H

#include "pack/pack.h"
#include "scenario/scenario.h"

/// A named part of the park.
typedef struct Station {
    const char *name;
    Vec3 sign;            ///< Where its name hangs.
    amble_placement spot; ///< Just before it, facing it.
} Station;

/// Where something happens.
typedef enum Place {
    PLACE_BENCH, ///< The root of whoever sits on it.
    PLACE_LEVER, ///< On the ground under its handle, facing as whoever pulls it.
    PLACE_PARTNER,
    PLACE_FIREFLY,
    PLACE_COUNT
} Place;

#define LEVER_STANDOFF 0.25f ///< Metres from the lever's handle to its post.

typedef struct Park {
    Station *stations;
    int station_count;
    Root places[PLACE_COUNT];
    float body_size; ///< 1 for the mannequin. What a clip has to fit is built to it.

    // These are not among the scenario's boxes. The gate comes and goes, and the rest are only paint.
    Box gate;
    Box launch_pad;
    Box slow_lane;
    Box fast_lane;
} Park;

/// Adds the boxes to a scenario, and a ladder and a pool if the pack has the clips for them.
Park park_build(Arena *arena, Scenario *scenario, const amble_pack *pack);

/// A point in a place's frame, in the world.
Point park_point(const Park *park, Place place, Vec3 local);

/// Gives a scenario the inputs of a short walk over the park.
void park_add_tour(Arena *arena, Scenario *scenario);

#endif
