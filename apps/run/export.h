/// A run as an animated character, ready to be written as a GLB.
#ifndef AMBLE_RUN_EXPORT_H
#define AMBLE_RUN_EXPORT_H

#include "scenario/simulation.h"

/// The pack's joints and mesh under one more node, which follows the capsule. There is a key for each tick.
typedef struct Export {
    Scene scene;
    float *times;
    float *(*values)[3]; ///< For each node and Property.
    int key_count;
} Export;

/// Refuses a run that is too long to hold.
bool export_start(Export *export, Arena *arena, const Simulation *simulation, amble_error *error);
void export_add(Export *export, const Simulation *simulation);

/// Makes the animation, with channels for whatever leaves the rest pose.
const Scene *export_finish(Export *export, Arena *arena);

#endif
