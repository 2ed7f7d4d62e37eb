/// What a manifest's tables of named entries share: its overlays, masks, sockets and response curves.
#ifndef AMBLE_BAKE_FORMATS_MANIFEST_TABLE_H
#define AMBLE_BAKE_FORMATS_MANIFEST_TABLE_H

#include "core/pipeline/manifest.h"
#include "formats/json/reader.h"

#include <string.h>

/// Puts an entry in place of the one with its name, or else at the end of a list that grows in the arena.
#define TABLE_PUT(arena, list, count, entry)                      \
    do {                                                          \
        const int last_ = (count);                                \
        *ARENA_PUSH(arena, list, count) = (entry);                \
        for (int i_ = 0; i_ < last_; i_++)                        \
            if (strcmp((list)[i_].name, (list)[last_].name) == 0) \
                (list)[i_] = (list)[--(count)];                   \
    } while (0)

/// The file and the key's path, for a message about something that only the bake can check.
const char *field_location(Field field);

/// Reads an object's "position" in metres and its "rotation" in degrees. Both are zero by default.
void manifest_read_offset(Field object, Vec3 *position, Vec3 *angles);

json_t *json_of_offset(Vec3 position, Vec3 angles);

json_t *json_of_values(const NamedValue *values, int count);

#endif
