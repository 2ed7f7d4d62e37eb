/// The check of a whole character that snapshots and recordings have in common.
#ifndef AMBLE_SAVE_SNAPSHOT_H
#define AMBLE_SAVE_SNAPSHOT_H

#include "character/character.h"
#include "save/file_header.h"

/// Whether `copy` is a valid state for the character. It may be that character itself.
bool character_check(const amble_archetype *archetype, const amble_character *character, const void *copy,
                     amble_error *error);

#endif
