/// Gameplay fields that a server and its clients need not agree on: what is left of something that has ended,
/// and what comes from the pose on screen. They are neither sent nor hashed, and a restore leaves them alone.
#ifndef AMBLE_MODULE_LOCAL_STATE_H
#define AMBLE_MODULE_LOCAL_STATE_H

#include <stddef.h>
#include <string.h>

/// A copy of some gameplay state, whose local fields are to be overwritten.
typedef struct LocalState {
    const void *copy;
    const void *own; ///< The same fields of the character that takes the copy. NULL gives zeros.
} LocalState;

/// Overwrites the copy's bytes from `first` up to `end`.
static inline void local_keep_range(const LocalState *local, void *first, const void *end)
{
    const size_t size = (size_t)((const char *)end - (char *)first);
    if (local->own)
        memcpy(first, (const char *)local->own + ((char *)first - (const char *)local->copy), size);
    else
        memset(first, 0, size);
}

/// One field, and a row of them with the last included.
#define KEEP_LOCAL(local, field) KEEP_LOCALS(local, field, field)
#define KEEP_LOCALS(local, first, last) local_keep_range(local, &(first), &(last) + 1)

/// The character's own value of a field of the copy, or NULL.
static inline const void *local_own(const LocalState *local, const void *field)
{
    return local->own ? (const char *)local->own + ((const char *)field - (const char *)local->copy) : NULL;
}

#endif
