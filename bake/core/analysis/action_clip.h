/// Analysing a user's traversal or roll clip: its contacts, its root and its warp windows.
#ifndef AMBLE_CORE_ANALYSIS_ACTION_CLIP_H
#define AMBLE_CORE_ANALYSIS_ACTION_CLIP_H

#include "core/rig/rig.h"
#include "pack/role.h"

#include <amble/base.h>

/// Whether a role is a traversal's or the roll's.
static inline bool role_is_traversal_or_roll(Role role)
{
    return role.kind == ROLE_ROLL || (role_exists(role) && ROLE_TABLE[role.kind].root == ROOT_OBSTACLE);
}

/// Gives a take with such a role the contacts and events (see pack/action_notifies.h) that it lacks, and its
/// root. A roll that travels keeps any root that it has. A traversal is moved so that its origin is on the
/// obstacle's near edge, with +Z pointing in.
bool take_analyse_action(Arena *arena, Take *take, RoleKind kind, amble_error *error);

#endif
