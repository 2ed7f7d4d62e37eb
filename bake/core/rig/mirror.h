/// Mirroring a take: the same motion with left and right swapped.
#ifndef AMBLE_CORE_RIG_MIRROR_H
#define AMBLE_CORE_RIG_MIRROR_H

#include "core/rig/rig.h"

/// A copy reflected in the plane x = 0, with CLIP_MIRRORED flipped and "left" and "right" swapped in the
/// names of its curves, notifies and roles. It keeps the take's own name. The rig must have its standing
/// pose.
Take take_mirror(Arena *arena, const Take *take);

#endif
