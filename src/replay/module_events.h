/// The events that a game's modules give in a move. They wait in cosmetic state for the animate pass, so a
/// move's outcome does not hold them. A record lists them as pairs of names, the module's and the event's.
#ifndef AMBLE_REPLAY_MODULE_EVENTS_H
#define AMBLE_REPLAY_MODULE_EVENTS_H

#include "character/character.h"

enum {
    MODULE_EVENTS_ROOM = 1024 ///< Bytes. Events that do not fit are left out.
};

/// Lists those that are waiting, and returns the list's size.
size_t module_events_write(const amble_archetype *archetype, const amble_character *character, char *list);

/// Makes those of a list wait, if the archetype has them. Its last byte is a zero.
void module_events_give(const amble_archetype *archetype, amble_character *character, const char *list,
                        size_t size);

#endif
