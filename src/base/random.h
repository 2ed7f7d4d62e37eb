/// A small seeded generator (SplitMix64) that gives the same numbers everywhere.
#ifndef AMBLE_BASE_RANDOM_H
#define AMBLE_BASE_RANDOM_H

#include "base/floats.h"

#include <stdint.h>

typedef struct Random {
    uint64_t state; ///< Any value is a good seed.
} Random;

static inline uint32_t random_bits(Random *random)
{
    random->state += 0x9e3779b97f4a7c15u;
    uint64_t mixed = random->state;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9u;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111ebu;
    return (uint32_t)((mixed ^ mixed >> 31) >> 32);
}

/// From 0 to count - 1.
static inline int random_below(Random *random, int count)
{
    return (int)((uint64_t)random_bits(random) * (uint32_t)count >> 32);
}

static inline float random_range(Random *random, float low, float high)
{
    return low + (high - low) * ((float)(random_bits(random) >> 8) * 0x1p-24f);
}

#endif
