/// Hot reload. Gameplay state goes over as a saved game's does, and cosmetic state is copied and renumbered.
///
///     reload.c         the public call
///     reload_state.c   cosmetic state
///     reload_pose.c    the poses that a character keeps, and the blend from the one on screen
#ifndef AMBLE_SAVE_RELOAD_H
#define AMBLE_SAVE_RELOAD_H

#include "pose/joint_map.h"
#include "save/fields.h"

/// A character and its successor, which already has its gameplay state.
typedef struct Succession {
    const amble_archetype *from;
    const amble_archetype *to;
    const amble_character *old;
    amble_character *character;
    const Transfer *transfer;
    amble_scratch *scratch;
    JointMap joints;
} Succession;

/// Returns false if the controller has to start afresh.
bool reload_cosmetic_state(const Succession *succession);

/// Comes second. It fails only for lack of memory.
bool reload_poses(const Succession *succession, bool controller_goes_on, const amble_allocator *allocator,
                  amble_error *error);

#endif
