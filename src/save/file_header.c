#include "save/file_header.h"

#include "base/error.h"
#include "base/hash.h"

#include <string.h>

static uint64_t checksum_of(const void *bytes, size_t size)
{
    const size_t skipped = offsetof(FileHeader, version);
    return hash_bytes((const char *)bytes + skipped, size - skipped);
}

uint64_t release_hash(const ModuleList *modules)
{
    const uint64_t layout[] = {STATE_VERSION, sizeof(amble_character), modules->hash, sizeof(Settings),
                               sizeof(amble_input)};
    return hash_bytes(layout, sizeof layout) ^ (uint64_t)modules->game_hash << 32;
}

FileHeader file_header_for(const char *magic, uint32_t version, const amble_pack *pack,
                           const ModuleList *modules)
{
    FileHeader header = {.version = version, .release = release_hash(modules), .pack = pack_identity(pack)};
    memcpy(header.magic, magic, sizeof header.magic);
    return header;
}

void file_header_write(FileHeader header, void *bytes, size_t size)
{
    header.size = (uint32_t)size;
    memcpy(bytes, &header, sizeof header);
    header.checksum = checksum_of(bytes, size);
    memcpy(bytes, &header, sizeof header);
}

bool file_header_check(FileHeader wanted, const void *bytes, size_t size, const char *noun,
                       bool *is_this_release, amble_error *error)
{
    FileHeader header;
    if (!bytes || size < sizeof header || memcmp(bytes, wanted.magic, sizeof header.magic) != 0)
        return FAIL(error, "this is not an Amble %s", noun);
    memcpy(&header, bytes, sizeof header);
    if (header.version != wanted.version)
        return FAIL(error, "the %s has format version %u, but this release reads version %u", noun,
                    header.version, wanted.version);
    if (header.size != size)
        return FAIL(error, "the %s has %zu bytes, but should have %u", noun, size, header.size);
    if (header.checksum != checksum_of(bytes, size))
        return FAIL(error, "the %s is corrupt: its checksum does not match its contents", noun);
    *is_this_release = header.release == wanted.release;
    return header.pack == wanted.pack || FAIL(error, "the %s was made with another pack", noun);
}
