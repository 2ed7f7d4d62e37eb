/// A recorder's memory: a ring buffer of whole records, of which the oldest is a keyframe.
#ifndef AMBLE_REPLAY_RECORD_RING_H
#define AMBLE_REPLAY_RECORD_RING_H

#include <stdbool.h>
#include <stddef.h>

typedef struct RecordRing {
    unsigned char *bytes;
    size_t capacity;
    size_t oldest; ///< Where the oldest record starts.
    size_t used;
    bool has_dropped;
} RecordRing;

/// Copies out the oldest bytes.
void ring_read(const RecordRing *ring, void *out, size_t size);

/// Appends a record, dropping the oldest until there is room and a keyframe comes first. Returns false if the
/// record is too large, or has no keyframe before it.
bool ring_add(RecordRing *ring, const unsigned char *bytes, size_t size, bool is_key);

#endif
