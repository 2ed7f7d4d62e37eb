/// Giving a character with no toe joints a ball to each foot, so that it rolls over the point that its mesh
/// does.
#ifndef AMBLE_CORE_RIG_TOES_H
#define AMBLE_CORE_RIG_TOES_H

#include "core/rig/rig.h"

/// Takes a rig that has its standing pose. The two new joints come last, and move no vertex. It gives the rig
/// itself if that has toes already, or no feet in its mesh to measure.
const Rig *rig_with_toes(Arena *arena, const Rig *rig);

#endif
