#include "support/miser.h"

#include <stdlib.h>

static void *allocate(void *user, size_t bytes)
{
    Miser *miser = user;
    if (miser->calls++ == miser->failing_call)
        return NULL;
    miser->outstanding++;
    return malloc(bytes);
}

static void release(void *user, void *memory)
{
    ((Miser *)user)->outstanding--;
    free(memory);
}

amble_allocator miser_allocator(Miser *miser)
{
    return (amble_allocator){sizeof(amble_allocator), miser, allocate, release};
}
