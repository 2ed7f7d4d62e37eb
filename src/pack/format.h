/// The layout of a pack file: a header, a table of sections, and the sections. See docs/packs.md.
#ifndef AMBLE_PACK_FORMAT_H
#define AMBLE_PACK_FORMAT_H

#include "pack/pack.h"

#define PACK_MAGIC "\211AMBLE\r\n" ///< A transfer as text spoils it.

enum {
    PACK_VERSION = 1, ///< Rises only when an older library could not skip what is new.
    PACK_ALIGNMENT = 64,
    MAX_PACK_SIZE = 1 << 30,
    MAX_SECTIONS = 1024,
    MAX_CLIP_FRAMES = 1 << 22,
    LEAST_CLIP_RATE = 1,
    MOST_CLIP_RATE = 1000,
};

typedef struct PackHeader {
    char magic[8];
    uint32_t version;
    uint32_t size;     ///< Bytes in the whole file.
    uint64_t checksum; ///< Covers everything after this field.
    uint32_t section_count;
    uint32_t reserved;
} PackHeader;

/// One row of the file's table, which follows the header.
typedef struct SectionEntry {
    char tag[4];
    uint32_t offset; ///< From the start of the file; a multiple of PACK_ALIGNMENT.
    uint32_t size;
} SectionEntry;

/// Where a section's records and their count go in an amble_pack. Sections that share a count must agree.
typedef struct Section {
    const char *tag; ///< The table ends with a row that has none.
    size_t record_size;
    size_t records;
    size_t count;
} Section;

extern const Section PACK_SECTIONS[];

/// The checksum of a whole file, which is at least a header long.
uint64_t pack_checksum(const void *file, size_t size);

/// Checks every index, range and number, so that nothing that reads the pack has to.
bool pack_validate(const amble_pack *pack, amble_error *error);

#endif
