/// The arbiter: decides from one table which action may take the character from whom, and runs the actions.
#ifndef AMBLE_ACTIONS_ARBITER_H
#define AMBLE_ACTIONS_ARBITER_H

#include "actions/action.h"

/// What the arbiter works on in one move.
typedef struct Arbiter {
    int count;
    const Action *actions[MAX_MODULES]; ///< The earlier has the first chance to begin.
    ActionContext contexts[MAX_MODULES];
    ActionState *state;
    const Tick *tick;
    bool host_moves; ///< The host has moved the capsule itself, without asking the actions first.
} Arbiter;

/// Whether an action of that priority may begin now.
bool arbiter_allows(const Tick *tick, bool host_moves, ActionPriority priority);

/// Lets the actions begin, and the active one move. Returns false to leave the move to the mover or the host.
bool arbiter_move(const Arbiter *arbiter);

/// After the controller's or the host's move: lets the actions begin from its outcome.
void arbiter_after_move(const Arbiter *arbiter);

/// Ends any action for a montage that takes the whole body. Returns whether one had the capsule. The
/// character must not be limp.
bool arbiter_yield(ActionState *state, float blend_time);

/// Ends what cannot follow a character that has been moved at once.
void arbiter_teleport(ActionState *state);

#endif
