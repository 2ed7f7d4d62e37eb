#include "base/memory.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

static void *default_allocate(void *user, size_t bytes)
{
    (void)user;
    return malloc(bytes);
}

static void default_release(void *user, void *memory)
{
    (void)user;
    free(memory);
}

amble_allocator allocator_or_default(const amble_allocator *allocator)
{
    amble_allocator copy;
    sized_read(&copy, sizeof copy, allocator);
    if (!copy.allocate || !copy.release)
        copy = (amble_allocator){.allocate = default_allocate, .release = default_release};
    copy.size = sizeof copy;
    return copy;
}

// The byte before a block says how far it lies from the start of the host's memory.
void *memory_allocate(const amble_allocator *allocator, size_t count, size_t item_size, amble_error *error)
{
    unsigned char *start = NULL;
    if (item_size == 0 || count <= SIZE_MAX / 2 / item_size)
        start = allocator->allocate(allocator->user, count * item_size + MEMORY_ALIGNMENT);
    if (!start) {
        error_write(error, "out of memory for %zu items of %zu bytes", count, item_size);
        return NULL;
    }
    const size_t shift = MEMORY_ALIGNMENT - (uintptr_t)start % MEMORY_ALIGNMENT;
    start[shift - 1] = (unsigned char)shift;
    return memset(start + shift, 0, count * item_size);
}

void memory_release(const amble_allocator *allocator, void *memory)
{
    unsigned char *block = memory;
    if (block)
        allocator->release(allocator->user, block - block[-1]);
}

void *memory_reserve(const amble_allocator *allocator, void *items, size_t item_size, uint32_t count,
                     uint32_t needed, uint32_t *capacity, amble_error *error)
{
    if (items && needed <= *capacity)
        return items;
    const uint32_t grown = needed > 2 * *capacity ? needed : 2 * *capacity;
    void *larger = memory_allocate(allocator, grown, item_size, error);
    if (!larger)
        return NULL;
    if (items)
        memcpy(larger, items, count * item_size);
    memory_release(allocator, items);
    *capacity = grown;
    return larger;
}

// The host's memory has any alignment, so links are copied as bytes.
static void *region_allocate(void *user, size_t bytes)
{
    Region *region = user;
    char *block = region->host.allocate(region->host.user, sizeof(void *) + bytes);
    if (!block)
        return NULL;
    memcpy(block, &region->newest, sizeof(void *));
    region->newest = block;
    return block + sizeof(void *);
}

static void region_release(void *user, void *memory)
{
    Region *region = user;
    void *block = (char *)memory - sizeof(void *);
    void *link = &region->newest;
    while (!same_bits(link, &block, sizeof(void *)))
        memmove(&link, link, sizeof(void *));
    memcpy(link, block, sizeof(void *));
    region->host.release(region->host.user, block);
}

void region_open(Region *region, amble_allocator host)
{
    *region = (Region){{sizeof(amble_allocator), region, region_allocate, region_release}, host, NULL};
}

void region_free(Region *region)
{
    while (region->newest)
        region_release(region, (char *)region->newest + sizeof(void *));
}
