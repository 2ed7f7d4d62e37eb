/// Gameplay state on its own, as a server and its clients of one release exchange it.
#ifndef AMBLE_SAVE_GAMEPLAY_H
#define AMBLE_SAVE_GAMEPLAY_H

#include "character/character.h"

/// As amble_gameplay_save, for values that are taken just as they are.
size_t gameplay_write(const amble_archetype *archetype, const void *values, void *state, size_t room);

/// Overwrites the character's gameplay state, but for its local fields, and begins a correction. `state` has
/// been checked, and may have any alignment.
void gameplay_take(const amble_archetype *archetype, amble_character *character, const void *state,
                   uint32_t resimulated_ticks);

#endif
