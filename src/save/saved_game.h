/// Saved games (<amble/save.h>): a FileHeader, a schema, and the values that it describes. docs/saves.md
/// gives the format.
#ifndef AMBLE_SAVE_SAVED_GAME_H
#define AMBLE_SAVE_SAVED_GAME_H

#include "save/fields.h"

#define SAVE_MAGIC "\211AMSAV\r\n"

enum {
    SAVE_VERSION = 1, ///< New fields need no new version.
    MAX_SAVE_SIZE = 4 << 20
};

/// Checks a save's header and schema. Its values are its last `schema->size` bytes. Free the schema with
/// memory_release.
StateSchema *save_read_schema(const void *save, size_t size, const amble_allocator *allocator,
                              amble_error *error);

#endif
