/// How snapshots, saved games and recordings start, and how a release is told from another.
#ifndef AMBLE_SAVE_FILE_HEADER_H
#define AMBLE_SAVE_FILE_HEADER_H

#include "character/modules.h"
#include "character/state.h"

enum {
    STATE_VERSION = 2 ///< Raise it in each release that changes a character's fields or what a tick computes.
};

typedef struct FileHeader {
    char magic[8];
    uint64_t checksum; ///< A hash of the rest of the file.
    uint32_t version;  ///< The file format's version.
    uint32_t size;     ///< The whole file's, in bytes.
    uint64_t release;  ///< See release_hash.
    uint64_t pack;     ///< See pack_identity.
} FileHeader;

/// A hash of STATE_VERSION, the module list and the state's layout. A game's modules change only its
/// upper half, so that other modules can be told from another release.
uint64_t release_hash(const ModuleList *modules);

/// A header with no size or checksum yet.
FileHeader file_header_for(const char *magic, uint32_t version, const amble_pack *pack,
                           const ModuleList *modules);

/// Writes the header, with its size and checksum, at the start of bytes that are otherwise complete.
void file_header_write(FileHeader header, void *bytes, size_t size);

/// Whether the bytes are intact and have the wanted magic, version and pack. Messages call them by `noun`.
bool file_header_check(FileHeader wanted, const void *bytes, size_t size, const char *noun,
                       bool *is_this_release, amble_error *error);

#endif
