/// The parts of the park that act on whoever comes near: the firefly, the launch pad, and the slow and fast
/// lanes.
#ifndef AMBLE_PLAYGROUND_ZONES_H
#define AMBLE_PLAYGROUND_ZONES_H

#include "playground/frame.h"
#include "playground/park.h"
#include "scenario/simulation.h"

/// Has a character look at a point, or for NULL at nothing.
void look_toward(amble_character *character, const Point *point);

/// Call it before each tick. `gaze` is a point to look at in place of the firefly, or NULL.
void zones_act(const Park *park, const Simulation *simulation, const Point *gaze);

void zones_draw(const Park *park, double time, const Model *cube, Frame *frame);

/// Whether the character is at the lanes, where its stopping distance is always shown.
bool zones_show_stop(const Park *park, const Simulation *simulation);

/// Marks where the character would stop if the stick were let go.
void stopping_distance_draw(const Simulation *simulation, Frame *frame);

#endif
