/// Which action has the character, and when one takes over.
#ifndef AMBLE_CHARACTER_ACTIONS_H
#define AMBLE_CHARACTER_ACTIONS_H

#include "character/character.h"

/// Before the mover steps: starts the action that is asked for, and moves the capsule by the one that drives.
/// Returns false if the move is left to the mover.
bool actions_move(const amble_archetype *archetype, amble_character *character, const Tick *tick);

/// Before the mover steps: whether a roll is asked of a character that has yet to find the ground.
bool actions_roll_waits(const amble_character *character);

/// After the mover has stepped: starts what a landing calls for, or the roll that waited.
void actions_after_step(const amble_archetype *archetype, amble_character *character, bool roll_waits,
                        const Tick *tick);

/// The host has moved the capsule itself, in the middle of a traversal or a roll, and it has the last word.
void actions_yield(amble_character *character);

/// The character has been moved and turned at once. A traversal ends, and a roll goes on.
void actions_teleport(amble_character *character, float turn);

bool actions_may_climb(const amble_archetype *archetype, const amble_character *character);
TraversalContext character_climber(const amble_archetype *archetype, const amble_character *character,
                                   const Tick *tick);

#endif
