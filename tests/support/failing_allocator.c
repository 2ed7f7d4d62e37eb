#include "support/failing_allocator.h"

#include <stdlib.h>

static void *allocate(void *user, size_t bytes)
{
    FailingAllocator *counts = user;
    if (counts->calls++ == counts->failing_call)
        return NULL;
    counts->outstanding++;
    return malloc(bytes);
}

static void release(void *user, void *memory)
{
    ((FailingAllocator *)user)->outstanding--;
    free(memory);
}

amble_allocator failing_allocator(FailingAllocator *counts)
{
    return (amble_allocator){sizeof(amble_allocator), counts, allocate, release};
}
