/// Finding how a character or an actor really stands.
#ifndef AMBLE_CORE_RIG_STANDING_H
#define AMBLE_CORE_RIG_STANDING_H

#include "core/rig/rig.h"

/// Replaces the rest pose with one that stands at the origin, facing +Z, with its soles flat on y = 0.
///
/// A rig with a mesh, or from a VRM animation, stands as it was modelled. Any other is measured from those of
/// the takes that are its own; the rest are passed over, and there may be none. Returns whether the pose was
/// measured.
bool rig_stand(Arena *arena, Rig *rig, const Take *takes, int take_count);

#endif
