// The checks on a match that has been played.
#ifndef ONLINE_CHECK_VERDICT_H
#define ONLINE_CHECK_VERDICT_H

#include "journal.h"

/// Prints each check with its figures, and returns whether all have passed.
bool verdict_on(Game *game, const CharacterJournal journals[MAX_PLAYERS]);

#endif
