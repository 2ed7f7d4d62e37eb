/// A patch is a delta between two versions of a block of bytes: the runs of 32-bit words that differ.
#ifndef AMBLE_REPLAY_PATCH_H
#define AMBLE_REPLAY_PATCH_H

#include <stdbool.h>
#include <stddef.h>

enum {
    PATCH_REACH = 1 << 18 ///< The most bytes in a block.
};

/// The largest that a patch to `size` bytes can be.
size_t patch_room(size_t size);

/// Writes the patch from `known` to `now`, and updates `known`. `size` is a multiple of 4. Returns the
/// patch's end.
unsigned char *patch_write(unsigned char *patch, void *known, const void *now, size_t size);

/// Returns the patch's end, or NULL if it overruns `end` or the target. Sets `*changed` if it has any run.
/// A NULL patch gives NULL, and a NULL target is not written.
const unsigned char *patch_apply(const unsigned char *patch, const unsigned char *end, void *target,
                                 size_t size, bool *changed);

#endif
