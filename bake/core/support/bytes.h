/// A read-only span of memory, such as a whole file or an image.
#ifndef AMBLE_CORE_SUPPORT_BYTES_H
#define AMBLE_CORE_SUPPORT_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

typedef struct Bytes {
    const unsigned char *data;
    size_t size;
} Bytes;

static inline bool bytes_start_with(Bytes bytes, const char *prefix)
{
    return bytes.size >= strlen(prefix) && memcmp(bytes.data, prefix, strlen(prefix)) == 0;
}

#endif
