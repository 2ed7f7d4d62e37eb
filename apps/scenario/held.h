/// The starter props that stand in for what a character holds, drawn as part of its mesh.
#ifndef AMBLE_SCENARIO_HELD_H
#define AMBLE_SCENARIO_HELD_H

#include "scenario/body.h"

/// A copy of a mesh with one more skin joint for each overlay in a list, which holds its prop on its socket.
Mesh mesh_with_props(Arena *arena, const Mesh *body, const amble_pack *pack, const uint32_t *overlays,
                     int count);

/// mesh_with_props for every overlay after the default, in order.
Mesh mesh_with_every_prop(Arena *arena, const Mesh *body, const amble_pack *pack);

#endif
