/// Working out what happens when in a user's clip of a traversal or a roll.
#ifndef AMBLE_ANALYSIS_STUNTS_H
#define AMBLE_ANALYSIS_STUNTS_H

#include "rig/rig.h"

#include <amble/base.h>

/// Whether a clip with these roles is a traversal or a roll.
bool roles_are_stunts(const char *const *roles, int count);

/// Gives a take with such a role its root, and the contacts and events (see pack/ledge_windows.h) that it
/// lacks. A traversal is moved so that its origin is on the obstacle's near edge, with +Z pointing in.
bool take_analyse_stunt(Arena *arena, Take *take, amble_error *error);

#endif
