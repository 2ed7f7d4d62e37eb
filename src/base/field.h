/// Tables that describe gameplay state, field by field. Snapshots are checked by them, and saved games,
/// recordings and reloads carry each field by its name (save/fields.h).
///
/// Files hold the names, so a name is for ever. If a member is renamed, write its old name in the row. If its
/// meaning or unit changes, give it a new name.
#ifndef AMBLE_BASE_FIELD_H
#define AMBLE_BASE_FIELD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/// Files hold these numbers.
typedef enum FieldType {
    FIELD_FLOAT = 1,
    FIELD_DOUBLE = 2,
    FIELD_FLAG = 3,       ///< A bool.
    FIELD_BYTE = 4,       ///< An 8-bit integer.
    FIELD_INT = 5,        ///< A 32-bit integer.
    FIELD_GAME_STATE = 6, ///< A byte of a game's module. The field has that module's name.

    // References: 32-bit indices that travel by name. A negative one refers to nothing.
    FIELD_CLIP = 7,
    FIELD_SECTION = 8,
    FIELD_ADDITIVE = 9, ///< An additive clip's record, which has that clip's name.
    FIELD_OVERLAY = 10,
    FIELD_TEXT = 11, ///< A notify's or a clip's name, as an offset into the pack's strings.
    FIELD_MASK = 12,
    FIELD_ITEM = 13,
    FIELD_MODULE = 14,

    // Only among a schema's names.
    FIELD_SEGMENT = 15,  ///< A ragdoll's body.
    FIELD_LANDMARK = 16, ///< A time in a clip at which a notify or a section starts or ends.

    // Only in tables.
    FIELD_STRUCT,
    FIELD_UNUSED ///< Padding.
} FieldType;

/// A row of a table, which ends with {0}. A member that is several of its type, as a Vec3 is, is one field.
typedef struct StateField {
    const char *name;
    uint32_t offset;
    uint32_t size;
    uint32_t stride; ///< The size of an element, in an array of structs or of a ragdoll's bodies.
    FieldType type;
    const struct StateField *members; ///< A struct's.

    uint32_t count; ///< An integer is from 0 to one less than this. 0 allows any.

    /// The floats that a saved game may hold. Both may be 0: see field_clamp.
    float low;
    float high;

    /// Whether a reference matters now, given the struct that the table describes. If this is NULL, it does
    /// unless that struct is all zeros; or, in an action's table, while that action has the character.
    bool (*is_in_use)(const void *state);
    bool may_be_none;  ///< A reference may be -1.
    bool is_one_based; ///< A reference is one more than its index, and 0 for none.

    bool is_by_segment; ///< It has an element for each of the ragdoll's bodies.
} StateField;

/// How a row starts. The member may be nested: `{MEMBER(Mover, ground.height), FIELD_DOUBLE}`.
#define MEMBER(Struct, member) #member, offsetof(Struct, member), sizeof(((Struct *)0)->member), .stride = 0

/// The same for an array whose elements count one by one.
#define ELEMENTS(Struct, member)                                      \
#member, offsetof(Struct, member), sizeof(((Struct *)0)->member), \
        .stride = sizeof(((Struct *)0)->member[0])

static inline bool field_is_reference(FieldType type)
{
    return type >= FIELD_CLIP && type <= FIELD_MODULE;
}

static inline bool field_is_real(FieldType type)
{
    return type == FIELD_FLOAT || type == FIELD_DOUBLE;
}

/// A float or a double, with any alignment.
static inline double field_load_real(FieldType type, const void *bytes)
{
    float single;
    double value;
    if (type == FIELD_FLOAT) {
        memcpy(&single, bytes, sizeof single);
        return (double)single;
    }
    memcpy(&value, bytes, sizeof value);
    return value;
}

static inline void field_store_real(FieldType type, void *bytes, double value)
{
    if (type == FIELD_FLOAT)
        memcpy(bytes, &(float){(float)value}, sizeof(float));
    else
        memcpy(bytes, &value, sizeof value);
}

/// The largest size of a float and of a double in a saved game, where a row gives no range.
#define LARGEST_SAVED_FLOAT 1e7f
#define LARGEST_SAVED_DOUBLE 2e12

/// The nearest value that a saved game may hold in a field of floats or doubles.
static inline double field_clamp(const StateField *field, double value)
{
    const double largest = field->type == FIELD_DOUBLE ? LARGEST_SAVED_DOUBLE : (double)LARGEST_SAVED_FLOAT;
    const bool has_range = field->low < field->high;
    const double low = has_range ? (double)field->low : -largest;
    const double high = has_range ? (double)field->high : largest;
    return value < low ? low : value > high ? high : value;
}

/// The bytes in one value of a type.
static inline uint32_t field_unit(FieldType type)
{
    if (type == FIELD_FLAG || type == FIELD_BYTE || type == FIELD_GAME_STATE)
        return 1;
    return type == FIELD_DOUBLE ? 8 : 4;
}

#endif
