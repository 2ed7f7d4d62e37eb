/// A quick 64-bit hash that is the same everywhere. It finds accidents; it is no defence against forgery.
#ifndef AMBLE_BASE_HASH_H
#define AMBLE_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

uint64_t hash_bytes(const void *bytes, size_t size);

#endif
