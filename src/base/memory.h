/// Memory from the host's allocator, and the public structs that start with their size.
#ifndef AMBLE_BASE_MEMORY_H
#define AMBLE_BASE_MEMORY_H

#include <amble/base.h>

#include <string.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/// Every block is aligned to a cache line, which suits every vector width.
enum {
    MEMORY_ALIGNMENT = 64
};

/// A copy of the host's allocator to keep, or malloc's for NULL.
amble_allocator allocator_or_default(const amble_allocator *allocator);

/// Zeroed room for `count` items. Returns NULL and fills the error on failure or overflow.
void *memory_allocate(const amble_allocator *allocator, size_t count, size_t item_size, amble_error *error);

/// Accepts NULL. The allocator may lie inside the block that is released.
void memory_release(const amble_allocator *allocator, void *memory);

/// Grows an array to hold `needed` items, keeping the first `count`. On failure it returns NULL, and the old
/// array is intact.
void *memory_reserve(const amble_allocator *allocator, void *items, size_t item_size, uint32_t count,
                     uint32_t needed, uint32_t *capacity, amble_error *error);

/// An allocator that remembers its blocks, so that whatever is not released one by one is freed at once.
typedef struct Region {
    amble_allocator allocator;
    amble_allocator host;
    void *newest; ///< Each block starts with a pointer to the one before it.
} Region;

/// The region must not move afterward.
void region_open(Region *region, amble_allocator host);
void region_free(Region *region);

/// The `size` field of a host's struct, or 0 for NULL.
static inline size_t sized_size(const void *theirs)
{
    uint32_t size = 0;
    if (theirs)
        memcpy(&size, theirs, sizeof size);
    return size;
}

/// Whether a host has given a struct but forgotten its `size`, so that none of it can be read.
static inline bool sized_is_unset(const void *theirs)
{
    return theirs && sized_size(theirs) == 0;
}

/// Copies a host's struct, which may be older or newer than ours, or NULL. Fields that it lacks become zero.
static inline void sized_read(void *ours, size_t our_size, const void *theirs)
{
    const size_t size = sized_size(theirs);
    if (theirs && size >= our_size) { // The usual case, whose size the compiler knows.
        memcpy(ours, theirs, our_size);
        return;
    }
    memset(ours, 0, our_size);
    if (theirs)
        memcpy(ours, theirs, size);
}

/// Fills as much of a host's struct as both sides know, and leaves its `size` alone.
static inline void sized_write(void *theirs, const void *ours, size_t our_size)
{
    const size_t skip = sizeof(uint32_t);
    const size_t size = sized_size(theirs);
    if (size >= our_size)
        memcpy((char *)theirs + skip, (const char *)ours + skip, our_size - skip);
    else if (size > skip)
        memcpy((char *)theirs + skip, (const char *)ours + skip, size - skip);
}

/// Compares floats as bits.
static inline bool same_bits(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

static inline bool bytes_are_zero(const void *bytes, size_t size)
{
    const unsigned char *byte = bytes;
    return size == 0 || (byte[0] == 0 && memcmp(byte, byte + 1, size - 1) == 0);
}

#endif
