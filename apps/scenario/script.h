/// A scenario's inputs, tick by tick.
#ifndef AMBLE_SCENARIO_SCRIPT_H
#define AMBLE_SCENARIO_SCRIPT_H

#include "scenario/scenario.h"

typedef struct Script {
    const Scenario *scenario;
    int first_entry; ///< From this one up to the next, the entries take effect in the present tick.
    int next_entry;
    float view_rate;
    amble_input input;   ///< For the present tick.
    const char *overlay; ///< The input leaves it to whoever has the pack, and the facts too.
    const char *const *facts;
    const amble_placement *teleport; ///< Where to go before the present tick, or NULL.
} Script;

Script script_start(const Scenario *scenario);

/// Moves on to the next tick, counted from 0. A teleport turns the view as far as it turns `character_yaw`.
void script_advance(Script *script, int tick, float character_yaw);

#endif
