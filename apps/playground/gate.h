/// The park's lever, which either hand pulls, and the gate that it takes out of the world and puts back.
#ifndef AMBLE_PLAYGROUND_GATE_H
#define AMBLE_PLAYGROUND_GATE_H

#include "playground/frame.h"
#include "playground/park.h"
#include "scenario/simulation.h"

typedef struct Gate {
    bool is_shut;
    float handle; ///< From 0, up, to 1, down.
} Gate;

/// Adds the gate to the simulation's world, or removes it. It fails only if memory runs out.
bool gate_set(Gate *gate, bool is_shut, const Park *park, const Simulation *simulation, amble_error *error);

/// Walks to the lever, and pulls it.
bool gate_pull_lever(const Park *park, const Simulation *simulation, amble_error *error);

/// Call it after each tick. The handle follows the hand, and the clip's notify works the gate.
void gate_update(Gate *gate, const Park *park, const Simulation *simulation);

void gate_draw(const Gate *gate, const Park *park, const Model *cube, Frame *frame);

#endif
