/// Playing one humanoid's motion on another.
#ifndef AMBLE_CORE_RIG_RETARGET_H
#define AMBLE_CORE_RIG_RETARGET_H

#include "core/rig/rig.h"

/// The take as the target would perform it, with travel scaled by the length of the legs. Both rigs must have
/// their standing poses. A take made for the target's own skeleton keeps its motion exactly, even if its file
/// has more or fewer joints. Contacts, tags, curves, notifies and roles are shared with the original.
Take take_retarget(Arena *arena, const Take *take, const Rig *target);

#endif
