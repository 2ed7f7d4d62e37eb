/// What snapshots and recordings share: telling whose a state is, and whether it is safe to use.
#ifndef AMBLE_REPLAY_SNAPSHOT_H
#define AMBLE_REPLAY_SNAPSHOT_H

#include "character/character.h"

enum {
    STATE_VERSION = 2 ///< Raise it in each release that changes a character's fields or what a tick computes.
};

/// How a snapshot and a recording start.
typedef struct FileHeader {
    char magic[8];
    uint64_t checksum; ///< Of everything after it.
    uint32_t version;  ///< Of the format.
    uint32_t size;     ///< Of the whole.
    uint64_t release;  ///< See release_hash.
    uint64_t pack;     ///< Its checksum.
} FileHeader;

/// A hash of STATE_VERSION, the module list and the state's layout.
uint64_t release_hash(const ModuleList *modules);

/// With no size or checksum yet.
FileHeader file_header_for(const char *magic, uint32_t version, const amble_pack *pack,
                           const ModuleList *modules);

/// Writes the seal at the start of bytes that are otherwise complete.
void file_header_write(FileHeader header, void *bytes, size_t size);

/// Whether the bytes are whole and have the wanted seal, from any release. Messages call them by `noun`.
bool file_header_check(FileHeader wanted, const void *bytes, size_t size, const char *noun,
                       bool *is_this_release, amble_error *error);

/// Whether a copy can take the place of a character. It may be that character itself.
bool character_check(const amble_archetype *archetype, const amble_character *character, const void *copy,
                     amble_error *error);

#endif
