#include "base/hash.h"

#include <string.h>

enum {
    HASH_LANES = 4 ///< Independent chains, so that their multiplications overlap.
};

/// One to one in each argument, so a change to one word always changes the hash.
static uint64_t mix(uint64_t state, uint64_t word)
{
    const uint64_t product = (state ^ word) * 0x9e3779b97f4a7c15u;
    return product ^ product >> 32;
}

uint64_t hash_bytes(const void *bytes, size_t size)
{
    const unsigned char *next = bytes;
    const unsigned char *end = next + size;
    uint64_t lanes[HASH_LANES] = {1, 2, 3, 4};
    while ((size_t)(end - next) >= sizeof lanes) {
        for (int lane = 0; lane < HASH_LANES; lane++, next += sizeof(uint64_t)) {
            uint64_t word;
            memcpy(&word, next, sizeof word);
            lanes[lane] = mix(lanes[lane], word);
        }
    }
    uint64_t hash = size;
    for (int lane = 0; lane < HASH_LANES; lane++)
        hash = mix(hash, lanes[lane]);
    while (next < end)
        hash = mix(hash, *next++);
    return hash;
}
