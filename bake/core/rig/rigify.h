/// Mending the hierarchy that Blender's Rigify exports.
///
/// Constraints hold its deforming bones together, and an export drops those: thighs, shoulders, arms and
/// fingers arrive hanging from controls, or from nothing.
#ifndef AMBLE_CORE_RIG_RIGIFY_H
#define AMBLE_CORE_RIG_RIGIFY_H

#include "core/scene/scene.h"

/// The parent that each node should have, which for any other rig is the one that it has. It may be a later
/// node.
int *rigify_parents(Arena *arena, const Scene *scene);

#endif
