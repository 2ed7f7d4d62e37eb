/// Memory for the tools: take it as you go, and free it all at once.
///
/// Running out ends the program with a message and exit status 1. Readers check their stated limits before
/// they allocate, and outputs are renamed to their destinations last, so nothing is lost.
#ifndef AMBLE_CORE_SUPPORT_ARENA_H
#define AMBLE_CORE_SUPPORT_ARENA_H

#include <stddef.h>

/// `Arena arena = {0};` is ready for use.
typedef struct Arena {
    struct ArenaBlock *newest;
} Arena;

/// Zeroed room for `count` items; never NULL.
void *arena_allocate(Arena *arena, size_t count, size_t item_size);
void *arena_copy(Arena *arena, const void *items, size_t count, size_t item_size);
char *arena_format(Arena *arena, const char *format, ...);
void arena_free(Arena *arena);

/// Prints the message and exits, as an arena does when memory runs out.
_Noreturn void exit_out_of_memory(size_t count, size_t item_size);

/// Returns the list with room for one more zeroed item, moved if need be. Use it through ARENA_PUSH.
void *arena_grow(Arena *arena, void *items, size_t count, size_t item_size);

#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_allocate(arena, (size_t)(count), sizeof(Type)))
#define ARENA_COPY(arena, Type, items, count) \
    ((Type *)arena_copy(arena, items, (size_t)(count), sizeof(Type)))

/// Appends a zeroed item to a list that only this macro has grown, and gives its address.
#define ARENA_PUSH(arena, items, count) \
    ((items) = arena_grow(arena, items, (size_t)(count), sizeof((items)[0])), &(items)[(count)++])

#endif
