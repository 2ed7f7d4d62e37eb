/// Snapshot validation: checks a copy of some state that came from outside, before it replaces the real one.
///
/// Fields are named by their addresses in the real state, and read from the same offsets in the copy, which
/// may have any alignment. Whatever no call names is taken for floats, which must be finite. So a new float
/// needs nothing, and any other new field needs one call; scripts/check_state.py lists those that lack it.
/// For gameplay state, the tables of field.h make those calls.
#ifndef AMBLE_BASE_VALIDATOR_H
#define AMBLE_BASE_VALIDATOR_H

#include "base/field.h"

#include <amble/amble.h>

enum {
    VALIDATOR_REACH = 1 << 16 ///< Only floats may lie further into the state than this.
};

typedef struct Validator {
    const void *state;
    const unsigned char *copy;
    const amble_pack *pack;
    int clip_count;
    bool failed;
    size_t fault;                         ///< The offset of the first bad field.
    const char *refusing_module;          ///< The name of the game's module that found that, or NULL.
    uint8_t checked[VALIDATOR_REACH / 8]; ///< A bit for each byte that a call has covered.
} Validator;

/// Fails at a field, unless the condition holds.
void validate_require(Validator *validator, const void *field, bool holds);

/// Allows any value. `out`, unless it is NULL, receives it.
void validate_any(Validator *validator, const void *field, size_t size, void *out);
#define VALIDATE_ANY(validator, field) validate_any(validator, &(field), sizeof(field), NULL)

/// A 32-bit integer from `low` to `high`. These three give the value, or the least allowed if it is bad.
int32_t validate_range(Validator *validator, const void *field, int32_t low, int32_t high);

/// A 32-bit integer, or a byte, from 0 to count - 1.
int32_t validate_index(Validator *validator, const void *field, int32_t count);
int32_t validate_byte(Validator *validator, const void *field, int32_t count);

/// A clip's index, or -1 for none.
int32_t validate_clip(Validator *validator, const void *field);

/// Bools that lie in a row, the last included.
void validate_flags(Validator *validator, const bool *first, const bool *last);
bool validate_flag(Validator *validator, const bool *flag);

/// Doubles that a float could hold, as many as fill `size` bytes.
void validate_doubles(Validator *validator, const void *field, size_t size);
#define VALIDATE_DOUBLES(validator, field) validate_doubles(validator, &(field), sizeof(field))

/// Checks the floats. Returns false if anything was bad.
bool validate_finish(Validator *validator, size_t size);

#endif
