/// The names of the things that gameplay state refers to, in an archetype and in a schema.
#ifndef AMBLE_SAVE_FIELDS_NAMES_H
#define AMBLE_SAVE_FIELDS_NAMES_H

#include "save/fields.h"

enum {
    MAX_LANDMARKS = 128 ///< Of one clip. Any more are passed over.
};

/// The index must be in range.
SchemaName archetype_name(const amble_archetype *archetype, FieldType type, int32_t index);

/// Today's index for one of a schema's names, or -1.
int32_t archetype_find(const amble_archetype *archetype, const StateSchema *schema, const SchemaName *name);

/// Returns how many there are.
int clip_landmarks(const amble_pack *pack, int clip, SchemaName landmarks[MAX_LANDMARKS]);

/// NULL if the schema has no such name.
const SchemaName *schema_name(const StateSchema *schema, FieldType type, int32_t index);

/// The clip that a section follows, or NULL.
const SchemaName *schema_clip_of(const StateSchema *schema, const SchemaName *section);

#endif
