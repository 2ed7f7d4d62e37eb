/// Which action has the character, and when one takes over.
#ifndef AMBLE_CHARACTER_ACTIONS_H
#define AMBLE_CHARACTER_ACTIONS_H

#include "character/character.h"

/// Before the mover steps: starts the action that is asked for, and moves the capsule by the one that drives.
/// Returns false if the move is left to the mover.
bool actions_move(const amble_archetype *archetype, amble_character *character, const Tick *tick);

#endif
