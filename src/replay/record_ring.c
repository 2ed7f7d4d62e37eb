#include "replay/record_ring.h"

#include "replay/recording_format.h"

#include <string.h>

void ring_read(const RecordRing *ring, void *out, size_t size)
{
    const size_t room = ring->capacity - ring->oldest;
    const size_t first = size < room ? size : room;
    memcpy(out, ring->bytes + ring->oldest, first);
    memcpy((char *)out + first, ring->bytes, size - first);
}

bool ring_add(RecordRing *ring, const unsigned char *bytes, size_t size, bool is_key)
{
    if (size > ring->capacity)
        return false;
    while (ring->used > 0) {
        Record oldest;
        ring_read(ring, &oldest, sizeof oldest);
        if ((oldest.flags & RECORD_IS_KEY) && size <= ring->capacity - ring->used)
            break;
        ring->oldest = (ring->oldest + oldest.size) % ring->capacity;
        ring->used -= oldest.size;
        ring->has_dropped = true;
    }
    if (ring->used == 0 && !is_key)
        return false;
    const size_t start = (ring->oldest + ring->used) % ring->capacity;
    const size_t first = size < ring->capacity - start ? size : ring->capacity - start;
    memcpy(ring->bytes + start, bytes, first);
    memcpy(ring->bytes, bytes + first, size - first);
    ring->used += size;
    return true;
}
