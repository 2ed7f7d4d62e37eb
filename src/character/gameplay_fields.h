/// Going through all gameplay state by its tables (base/field.h), and checking it.
///
/// A character's gameplay *values* are its Gameplay and, after that, each module's gameplay state. They may
/// be a copy that is in no character, if it is aligned as a Gameplay is.
#ifndef AMBLE_CHARACTER_GAMEPLAY_FIELDS_H
#define AMBLE_CHARACTER_GAMEPLAY_FIELDS_H

#include "base/field.h"
#include "base/memory.h"
#include "character/character.h"

static inline uint32_t gameplay_values_size(const amble_archetype *archetype)
{
    return archetype->list.gameplay_end - (uint32_t)offsetof(amble_character, gameplay);
}

/// Overwrites the gameplay state, the modules' included, with bytes at any alignment.
static inline void gameplay_copy(const amble_archetype *archetype, amble_character *character,
                                 const void *values)
{
    memcpy(&character->gameplay, values, gameplay_values_size(archetype));
}

/// Where a module's state lies in the values.
static inline uint32_t module_gameplay_offset(const amble_archetype *archetype, int index)
{
    return archetype->list.offsets[index].gameplay - (uint32_t)offsetof(amble_character, gameplay);
}

/// A module's memory in some values, with no cosmetic state.
static inline ModuleData module_data_in(const amble_archetype *archetype, const Gameplay *values, int index)
{
    return (ModuleData){archetype_settings(archetype, index), archetype->setups[index],
                        (char *)values + module_gameplay_offset(archetype, index), NULL, (uint32_t)index};
}

/// A field at its place in the values. It lasts only as long as the visit.
typedef struct FieldSite {
    const StateField *field;
    const struct FieldSite *parent; ///< The struct that holds it; NULL for a game module's state.
    uint32_t offset;
    uint32_t size;
    int element; ///< Its place in an array of structs, or -1.
    int module;  ///< The index of the module whose state it is, or -1.
} FieldSite;

typedef void FieldVisitor(const FieldSite *site, void *user);

/// Visits each field that is not a struct, in order. A game's module is one field, even if it has no bytes.
void fields_walk(const amble_archetype *archetype, FieldVisitor *visit, void *user);

enum {
    FIELD_NAME_SIZE = 96
};

/// The name that files know a field by. It may lie in the buffer.
const char *field_name(const FieldSite *site, char buffer[FIELD_NAME_SIZE]);

/// Whether a reference matters now. See StateField.is_in_use.
bool field_is_in_use(const FieldSite *site, const amble_archetype *archetype, const Gameplay *values);

/// How many things of a type there are for a reference to index.
int reference_count(const amble_archetype *archetype, FieldType type);

// gameplay_validate.c

/// Whether untrusted values would tick safely: each is in its field's range, floats included, they agree with
/// each other, and the game's modules accept theirs. The error names the field. It does not allocate.
bool gameplay_validate(const amble_archetype *archetype, const void *values, amble_error *error);

/// The first of those checks alone, after which the values are safe to index by.
bool gameplay_validate_ranges(const amble_archetype *archetype, const void *values, amble_error *error);

/// A snapshot's share: it leaves the floats to the validator, and the game's modules to their hooks.
void validate_gameplay(Validator *validator, const amble_archetype *archetype, const Gameplay *values);

#endif
