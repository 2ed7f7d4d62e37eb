/// Memory from the host's allocator, and the public structs that start with their size.
#ifndef AMBLE_BASE_MEMORY_H
#define AMBLE_BASE_MEMORY_H

#include <amble/base.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/// Every block is aligned to a cache line, which suits every vector width.
enum {
    MEMORY_ALIGNMENT = 64
};

/// A copy of the host's allocator to keep, or malloc's for NULL.
amble_allocator allocator_or_default(const amble_allocator *allocator);

/// Zeroed room for `count` items. Returns NULL and fills the error on failure or overflow.
void *memory_allocate(const amble_allocator *allocator, size_t count, size_t item_size, amble_error *error);

/// Accepts NULL.
void memory_release(const amble_allocator *allocator, void *memory);

/// Copies a host's struct, which may be older or newer than ours. Fields that it lacks, and all of them if
/// it is NULL, become zero.
void sized_read(void *ours, size_t our_size, const void *theirs);

/// Fills as much of a host's struct as both sides know, and leaves its `size` alone.
void sized_write(void *theirs, const void *ours, size_t our_size);

#endif
