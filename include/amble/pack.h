/// Packs: a skeleton, its mesh and its clips, as `amble bake` writes them.
///
/// A pack never changes once loaded, so any thread may read it. Strings and arrays that these calls return
/// live as long as the pack.
#ifndef AMBLE_PACK_H
#define AMBLE_PACK_H

#include <amble/base.h>

typedef struct amble_pack amble_pack;

/// Reads and validates a pack. Returns NULL on failure.
AMBLE_API amble_pack *amble_pack_load(const char *path, const amble_allocator *allocator, amble_error *error);

/// The same from memory, which is copied. Messages call it by `name`.
AMBLE_API amble_pack *amble_pack_read(const void *bytes, size_t size, const char *name,
                                      const amble_allocator *allocator, amble_error *error);

AMBLE_API void amble_pack_destroy(amble_pack *pack);

#endif
