/// Checking a copy of some state that has come from outside, before it takes the place of the real one.
///
/// Fields are named by their addresses in the real state, and read from the same offsets in the copy, which
/// may have any alignment. Whatever no call names is taken for floats, which must be finite. So a new float
/// needs nothing, and any other new field needs one call; scripts/check_state.py lists those that lack it.
#ifndef AMBLE_BASE_AUDIT_H
#define AMBLE_BASE_AUDIT_H

#include <amble/base.h>

enum {
    AUDIT_REACH = 1 << 15 ///< Only floats may lie further into the state than this.
};

typedef struct Audit {
    const void *state;
    const unsigned char *copy;
    int clip_count;
    bool failed;
    size_t fault;                   ///< The offset of the first bad field.
    uint8_t named[AUDIT_REACH / 8]; ///< A bit for each byte.
} Audit;

/// Fails at a field, unless the condition holds.
void audit_require(Audit *audit, const void *field, bool holds);

/// Allows any value. `out`, unless it is NULL, receives it.
void audit_any(Audit *audit, const void *field, size_t size, void *out);
#define AUDIT_ANY(audit, field) audit_any(audit, &(field), sizeof(field), NULL)

/// A 32-bit integer from `low` to `high`. These three give the value, or the least allowed if it is bad.
int32_t audit_range(Audit *audit, const void *field, int32_t low, int32_t high);

/// A 32-bit integer, or a byte, from 0 to count - 1.
int32_t audit_index(Audit *audit, const void *field, int32_t count);
int32_t audit_byte(Audit *audit, const void *field, int32_t count);

/// A clip's index, or -1 for none.
int32_t audit_clip(Audit *audit, const void *field);

/// Bools that lie in a row, the last included.
void audit_flags(Audit *audit, const bool *first, const bool *last);
bool audit_flag(Audit *audit, const bool *flag);

/// Doubles that a float could hold, as many as fill `size` bytes.
void audit_doubles(Audit *audit, const void *field, size_t size);
#define AUDIT_DOUBLES(audit, field) audit_doubles(audit, &(field), sizeof(field))

/// Checks the floats. Returns false if anything was bad.
bool audit_finish(Audit *audit, size_t size);

#endif
