/// Packs bytes that are mostly zero.
///
/// The bytes are the leaves of a tree with eight children to a node. A node is written as a byte with a bit
/// for each child that holds anything but zeros, followed by those children.
#ifndef AMBLE_SAVE_SPARSE_H
#define AMBLE_SAVE_SPARSE_H

#include <stdbool.h>
#include <stddef.h>

/// The most that `size` bytes can take. That is also a bound on the tree's depth, so keep sizes below 2^30.
#define SPARSE_ROOM(size) ((size) + (size) / 7 + 16)

/// Returns the end of what it has written. `size` is a multiple of 8.
unsigned char *sparse_pack(unsigned char *packed, const void *bytes, size_t size);

/// Returns false unless the packed bytes are exactly one whole tree of that size.
bool sparse_unpack(void *bytes, size_t size, const unsigned char *packed, size_t packed_size);

#endif
