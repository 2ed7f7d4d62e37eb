/// A run as an animated character, ready to be written as a GLB.
#ifndef AMBLE_RUN_EXPORT_H
#define AMBLE_RUN_EXPORT_H

#include "scenario/simulation.h"

#define CAPSULE_NODE "amble_capsule" ///< The first node, from which the joints hang.

/// The pack's joints and mesh under one more node, which follows the capsule, and a node in the hand for each
/// prop that the scenario takes out. There is a key for each tick.
typedef struct Export {
    Scene scene;
    float *times;
    Transform *locals; ///< Key by key, node by node.
    int key_count;
    uint32_t *props; ///< The overlay of each node after the joints'.
    int prop_count;
} Export;

/// Refuses a run that is too long to hold.
bool export_start(Export *export, Arena *arena, const Simulation *simulation, amble_error *error);
void export_add(Export *export, const Simulation *simulation);

/// Makes the animation, with channels for whatever leaves the rest pose.
const Scene *export_finish(Export *export, Arena *arena);

#endif
