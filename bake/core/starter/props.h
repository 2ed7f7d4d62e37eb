/// Simple things to hold, which stand in for a game's own.
#ifndef AMBLE_CORE_STARTER_PROPS_H
#define AMBLE_CORE_STARTER_PROPS_H

#include "core/scene/scene.h"

/// Metres from the hand to the sword's tip, on the mannequin. The blade lies along +Y, and its edge faces +Z.
#define SWORD_LENGTH 0.74f

/// The list ends with NULL.
extern const char *const PROP_NAMES[];

/// Appends a prop's triangles and materials, in its socket's frame and bound to one skin joint. `size` is 1
/// for the mannequin. An unknown name adds nothing.
void prop_add(Arena *arena, Mesh *mesh, const char *name, float size, int skin_joint);

#endif
