/// Keeping a character's arms out of its own body, which may be much wider than the actor's.
#ifndef AMBLE_CORE_RIG_CLEARANCE_H
#define AMBLE_CORE_RIG_CLEARANCE_H

#include "core/rig/edit_pose.h"

/// Swings each arm out from its shoulder, smoothly and no further than it must. The mesh gives the body's
/// shape, so a rig with none is left alone.
void take_clear_arms(Take *take);

/// The cross-sections of a standing rig's mesh, or NULL if it has none. They are measured unless the rig has
/// them.
const struct Girth *rig_girth(Arena *arena, const Rig *rig);

#endif
