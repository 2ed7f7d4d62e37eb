/// Playing a recording.
#ifndef AMBLE_CHARACTER_REPLAY_H
#define AMBLE_CHARACTER_REPLAY_H

#include "character/tape.h"

#include <amble/recording.h>

/// The start of a tick's records, or the end of the file.
typedef struct Cursor {
    size_t offset;
    uint32_t tick;
} Cursor;

struct amble_replay {
    amble_allocator allocator;
    const unsigned char *file;
    size_t size;
    uint32_t tick_count;
    amble_archetype *archetypes[CONTROLLER_COUNT]; ///< Those that the recording uses.
    amble_scratch *scratch;

    Cursor next;   ///< Its offset is 0 until a seek has succeeded.
    Record record; ///< The last that was played.
    const unsigned char *answers;
    Arguments arguments;
    Settings settings;
    amble_character *character;

    /// If set, it answers in the tick that is sought, in place of the file. That puts a world to the test
    /// too.
    const amble_collision *live_world;
};

#endif
