/// Recordings of format version 1, which release 1.0 wrote.
///
/// Such a file holds the character's bytes only at keyframes, with patches for what the host did between
/// calls. Of a call it holds the input, the world's answers and the capsule afterward. So it is played on a
/// character of today's, whose actions fill in what the file lacks, and that character is recorded.
///
///     version_1_layout.h    release 1.0's structs
///     version_1.c           going through the records
///     version_1_state.c     keyframes, and what the host did to the capsule, the actions and the ragdoll
///     version_1_montages.c  what it did to the montages
///     version_1_move.c      a move whose outcome is known
///     version_1_world.c     collision queries, answered from one record
#ifndef AMBLE_REPLAY_VERSION_1_H
#define AMBLE_REPLAY_VERSION_1_H

#include "character/archetype.h"

/// Whether the bytes claim to be a recording of version 1.
bool version_1_is(const void *file, size_t size);

/// Gives the same recording in today's format: free it with memory_release. It makes those of the
/// `archetypes` that it needs and that are NULL, with `lasting`, and changes their settings. Returns NULL on
/// failure. Call it in the default floating-point mode.
void *version_1_migrate(const amble_pack *pack, const void *file, size_t *size,
                        amble_archetype *archetypes[CONTROLLER_COUNT], const amble_allocator *lasting,
                        const amble_allocator *allocator, amble_error *error);

#endif
