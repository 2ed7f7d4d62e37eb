/// The park's bench: an interaction with three ways in, and then a loop until the player stands up.
#ifndef AMBLE_PLAYGROUND_SEAT_H
#define AMBLE_PLAYGROUND_SEAT_H

#include "playground/park.h"
#include "scenario/simulation.h"

/// Whether the character is on the bench, from the end of sitting down to the start of standing up.
bool seat_is_taken(const Simulation *simulation);

/// Walks to the bench, and sits down.
bool seat_take(const Park *park, const Simulation *simulation, amble_error *error);

void seat_leave(const Simulation *simulation);

/// Call it before each tick. It goes on from sitting down to sitting.
void seat_update(const Simulation *simulation);

#endif
