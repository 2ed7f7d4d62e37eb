/// The body coloured by how much of each part is the overlay's: grey for none, and red for all.
#ifndef AMBLE_PLAYGROUND_LAYER_VIEW_H
#define AMBLE_PLAYGROUND_LAYER_VIEW_H

#include "rig/bone_mask.h"
#include "scenario/simulation.h"

typedef struct LayerView {
    Model model;            ///< Its first mesh parts are the body's parts, in order.
    int joints[PART_COUNT]; ///< One of each part.
} LayerView;

/// `body` has the pack's own mesh, and no props.
LayerView layer_view_create(Arena *arena, const Mesh *body, const amble_pack *pack);

void layer_view_update(const LayerView *view, const Simulation *simulation);

#endif
