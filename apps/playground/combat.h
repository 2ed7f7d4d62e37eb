/// The playground's attack, flinch and death keys, which play the starter set's montages. In a pack without
/// those clips they do nothing.
#ifndef AMBLE_APPS_PLAYGROUND_COMBAT_H
#define AMBLE_APPS_PLAYGROUND_COMBAT_H

#include "playground/controls.h"
#include "scenario/simulation.h"

/// Call it between ticks, once for each poll of the controls.
void combat_obey(const Simulation *simulation, const Controls *controls);

#endif
