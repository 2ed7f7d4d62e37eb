#include "core/support/arena.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// Each allocation is a block of its own, so that sanitizers see its ends.
typedef struct ArenaBlock {
    struct ArenaBlock *older;
    max_align_t items[];
} ArenaBlock;

_Noreturn void exit_out_of_memory(size_t count, size_t item_size)
{
    fprintf(stderr, "amble: out of memory for %zu items of %zu bytes\n", count, item_size);
    exit(1);
}

void *arena_allocate(Arena *arena, size_t count, size_t item_size)
{
    ArenaBlock *block = NULL;
    if (item_size == 0 || count <= (SIZE_MAX - sizeof *block) / item_size)
        block = calloc(1, sizeof *block + count * item_size);
    if (!block)
        exit_out_of_memory(count, item_size);
    block->older = arena->newest;
    arena->newest = block;
    return block->items;
}

void *arena_copy(Arena *arena, const void *items, size_t count, size_t item_size)
{
    void *copy = arena_allocate(arena, count, item_size);
    return count ? memcpy(copy, items, count * item_size) : copy;
}

char *arena_format(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = arena_allocate(arena, size, 1);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

// A list's capacity is the next power of two, so it is full when its count is one.
void *arena_grow(Arena *arena, void *items, size_t count, size_t item_size)
{
    if (count & (count - 1))
        return items;
    void *larger = arena_allocate(arena, count ? 2 * count : 1, item_size);
    return count ? memcpy(larger, items, count * item_size) : larger;
}

void arena_free(Arena *arena)
{
    while (arena->newest) {
        ArenaBlock *block = arena->newest;
        arena->newest = block->older;
        free(block);
    }
}
