/// Making a game's recorded calls again.
#ifndef AMBLE_REPLAY_GAME_CALLS_H
#define AMBLE_REPLAY_GAME_CALLS_H

#include "character/journal.h"

/// Makes the call through the public API, which checks its arguments. Returns false if it is refused,
/// if its arguments were not kept or name a clip that is gone, or if it replaces state wholesale.
bool game_call_make(const JournalEntry *entry, const amble_context *context, amble_character *character);

#endif
