#include "save/sparse.h"

#include <stdint.h>
#include <string.h>

enum {
    CHILDREN = 8
};

/// The bytes under each child of the root.
static size_t child_span(size_t size)
{
    size_t span = 1;
    while (span * CHILDREN < size)
        span *= CHILDREN;
    return span;
}

static bool is_zero(const unsigned char *bytes, size_t size)
{
    uint64_t any = 0;
    if (size == 1)
        return *bytes == 0;
    for (size_t at = 0; at < size && any == 0; at += sizeof any)
        memcpy(&any, bytes + at, sizeof any);
    return any == 0;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the tree.
static unsigned char *pack_node(unsigned char *packed, const unsigned char *bytes, size_t size, size_t span)
{
    unsigned char *mask = packed++;
    *mask = 0;
    for (size_t child = 0, at = 0; at < size; child++, at += span) {
        const size_t part = size - at < span ? size - at : span;
        if (is_zero(bytes + at, part))
            continue;
        *mask |= (unsigned char)(1 << child);
        if (span == 1)
            *packed++ = bytes[at];
        else
            packed = pack_node(packed, bytes + at, part, span / CHILDREN);
    }
    return packed;
}

unsigned char *sparse_pack(unsigned char *packed, const void *bytes, size_t size)
{
    return pack_node(packed, bytes, size, child_span(size));
}

typedef struct Unpacker {
    unsigned char *bytes;
    size_t size;
    const unsigned char *next;
    const unsigned char *end;
} Unpacker;

/// A span of 0 is a leaf.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the tree.
static bool unpack_node(Unpacker *unpacker, size_t at, size_t span)
{
    if (unpacker->next == unpacker->end || at >= unpacker->size)
        return false;
    const unsigned char byte = *unpacker->next++;
    if (span == 0)
        unpacker->bytes[at] = byte;
    for (size_t child = 0; span > 0 && child < CHILDREN; child++)
        if ((byte >> child & 1) && !unpack_node(unpacker, at + child * span, span / CHILDREN))
            return false;
    return true;
}

bool sparse_unpack(void *bytes, size_t size, const unsigned char *packed, size_t packed_size)
{
    Unpacker unpacker = {bytes, size, packed, packed + packed_size};
    memset(bytes, 0, size);
    return unpack_node(&unpacker, 0, child_span(size)) && unpacker.next == unpacker.end;
}
