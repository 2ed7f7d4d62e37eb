/// Gameplay state that outlives its layout, its pack and its release.
///
/// A *schema* says what some bytes hold: each field's name, type and offset, and the names of the things that
/// its references index. A *transfer* matches a schema to today's archetype once, and then applies any number
/// of values. Unknown fields are skipped, missing ones keep a fresh character's value, and references are
/// found by name. The tables behind it are described in base/field.h.
///
/// A field's name is its path from Gameplay, or from its module's name, with a number for each element of an
/// array of structs: "mover.position", "montages.slots.0.tracks.1.clip", "traverse.plan.ledge.edge".
///
///     fields_describe.c  making a schema of an archetype, or of one character
///     fields_names.c     what references index, by name
///     fields_format.c    a schema as bytes
///     fields_transfer.c  applying values
///     fields_refit.c     ending what is lost, and following clips that have changed
#ifndef AMBLE_SAVE_FIELDS_H
#define AMBLE_SAVE_FIELDS_H

#include "character/gameplay_fields.h"

#include <amble/save.h>

/// `count` values of a type, in a row. If today's field has another count, the first ones are carried.
/// FIELD_FLOAT and FIELD_DOUBLE convert to each other, as FIELD_FLAG, FIELD_BYTE and FIELD_INT do.
typedef struct SchemaField {
    const char *name;
    uint32_t offset; ///< In the values.
    FieldType type;
    uint32_t count;
} SchemaField;

/// What an index stood for. If a schema has no name of some type, those indices are taken to be today's.
/// Sections and landmarks follow their clip.
typedef struct SchemaName {
    FieldType type;
    int32_t index; ///< A landmark's tells it from its clip's others of the same name.
    const char *name;
    uint32_t version; ///< A game's module's.
    float time;       ///< Seconds: a clip's duration, or a landmark's time.
} SchemaName;

/// It may be written out by hand, to describe an older release's layout.
typedef struct StateSchema {
    const SchemaField *fields;
    int field_count;
    const SchemaName *names;
    int name_count;
    uint32_t size; ///< Of the values. Every field lies within it.
} StateSchema;

/// The values that schema_describe describes are these bytes, of which there are `schema->size`.
static inline const void *gameplay_values(const amble_character *character)
{
    return &character->gameplay;
}

typedef enum SchemaScope {
    FOR_THIS_PACK, ///< It names modules, masks, items and segments, which a release may number otherwise.
    FOR_ANY_PACK   ///< It also names all that the pack numbers.
} SchemaScope;

/// Describes an archetype's characters. The schema is one block that refers to nothing else: free it with
/// memory_release. Returns NULL if there is no memory.
StateSchema *schema_describe(const amble_archetype *archetype, SchemaScope scope,
                             const amble_allocator *allocator, amble_error *error);

/// Returns the size of the schema as bytes, and writes them unless `out` is NULL.
size_t schema_write(const StateSchema *schema, void *out);

/// Reads untrusted bytes that start with a schema, and says how many it took. Free it with memory_release.
StateSchema *schema_read(const void *bytes, size_t size, size_t *taken, const amble_allocator *allocator,
                         amble_error *error);

enum {
    MAX_REFERENCES = 320 ///< Things that one character's state can name. A test holds the tables to it.
};

/// Writes a schema of just what these values use, and then the values that it describes. Returns the size of
/// both, and only counts it if `out` is NULL. It does not allocate.
size_t schema_write_excerpt(const amble_archetype *archetype, const Gameplay *values, void *out);

typedef struct Transfer Transfer;

/// The schema and the archetype must outlive it. It is one block: free it with memory_release.
Transfer *transfer_create(const StateSchema *from, const amble_archetype *to,
                          const amble_allocator *allocator, amble_error *error);

/// From now on a float beyond its field's range is refused, and not clamped.
void transfer_make_strict(Transfer *transfer);

/// Replaces a character's gameplay state, and leaves its cosmetic state alone. The values are untrusted, may
/// have any alignment, and may be that character's own. What cannot be found is ended, and listed in `losses`
/// unless that is NULL; times in a clip that has changed keep their place among its notifies. If the result
/// would not be valid, it fails and changes nothing. It does not allocate, and works in the transfer's own
/// memory. Call it in the default floating-point mode.
bool transfer_apply(Transfer *transfer, const void *values, amble_character *character, amble_losses *losses,
                    amble_error *error);

/// Today's index for one of the schema's, or -1 if there is nothing with that name.
int32_t transfer_index(const Transfer *transfer, FieldType type, int32_t index);

/// The time in today's clip, of that index, that answers to a time in the schema's clip of the same name.
float transfer_time(const Transfer *transfer, int32_t clip, float time);

#endif
