#include "save/snapshot.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "base/hash.h"
#include "save/gameplay.h"

#include <amble/network.h>

#include <string.h>

#define SNAPSHOT_MAGIC "\211AMSNP\r\n"

enum {
    SNAPSHOT_VERSION = 1,
    FURTHEST_ROLLBACK = 128 ///< Ticks. A boneless snapshot from further back is taken to be of the present.
};

/// A snapshot is this header and then the character's bytes, with an empty journal.
typedef struct SnapshotHeader {
    FileHeader header;
    uint32_t controller;
    uint32_t unused;
} SnapshotHeader;

/// Whether this release made a file whose header is sound. If so, gives the `game_hash` that it was made
/// with.
static bool file_game_hash(const void *bytes, const ModuleList *modules, uint32_t *game_hash)
{
    FileHeader header;
    memcpy(&header, bytes, sizeof header);
    const uint64_t difference = header.release ^ release_hash(modules);
    *game_hash = (uint32_t)(difference >> 32) ^ modules->game_hash;
    return (uint32_t)difference == 0;
}

bool character_check(const amble_archetype *archetype, const amble_character *character, const void *copy,
                     amble_error *error)
{
    Validator validator = {character, copy, archetype->rig.pack,
                           .clip_count = archetype->rig.pack->clip_count};
    character_validate(&validator, archetype, character);
    if (validator.refusing_module)
        return FAIL(error, "the module \"%s\" refuses its state", validator.refusing_module);
    return validate_finish(&validator, amble_character_size(archetype)) ||
           FAIL(error, "the value at byte %zu of the character is out of range", validator.fault);
}

size_t amble_snapshot_size(const amble_archetype *archetype)
{
    return sizeof(SnapshotHeader) + amble_character_size(archetype);
}

void amble_character_save(const amble_archetype *archetype, const amble_character *character, void *snapshot)
{
    const SnapshotHeader header = {
        file_header_for(SNAPSHOT_MAGIC, SNAPSHOT_VERSION, archetype->rig.pack, &archetype->list),
        archetype->controller->number, 0};
    memcpy(snapshot, &header, sizeof header);
    memcpy((char *)snapshot + sizeof header, character, amble_character_size(archetype));
    memset((char *)snapshot + sizeof header, 0, sizeof(Journal));
    file_header_write(header.header, snapshot, amble_snapshot_size(archetype));
}

static bool explain_other_release(const amble_archetype *archetype, const void *snapshot, amble_error *error)
{
    uint32_t game_hash;
    if (!file_game_hash(snapshot, &archetype->list, &game_hash))
        return FAIL(error, "the snapshot was made by another release of Amble; use that one");
    if (game_hash == 0)
        return FAIL(error, "the snapshot was made with no game modules, but the archetype has some");
    return FAIL(error, "the snapshot was made with game modules, but the archetype has %s",
                archetype->game.count == 0 ? "none" : "others, or has them in another order or version");
}

/// A boneless snapshot has no pose to give. A character with bones takes only its gameplay state, and
/// resimulates the moves that it has made since. If the two have not counted their moves alike, they do from
/// then on.
static bool take_if_boneless(const amble_archetype *archetype, amble_character *character, const char *copy)
{
    Correction *correction = &character->cosmetic.correction;
    uint32_t level;
    uint32_t move_count;
    memcpy(&level, copy + offsetof(amble_character, cosmetic.lod.level), sizeof level);
    memcpy(&move_count, copy + offsetof(amble_character, cosmetic.correction.move_count), sizeof move_count);
    if (level != AMBLE_DETAIL_NONE || character->cosmetic.lod.level == AMBLE_DETAIL_NONE)
        return false;
    if (correction->move_count - move_count > FURTHEST_ROLLBACK)
        correction->move_count = move_count;
    gameplay_take(archetype, character, copy + offsetof(amble_character, gameplay),
                  correction->move_count - move_count);
    return true;
}

bool amble_character_restore(const amble_archetype *archetype, amble_character *character,
                             const void *snapshot, size_t size, amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_character_restore(archetype, character, snapshot, size, error));
    const FileHeader wanted =
        file_header_for(SNAPSHOT_MAGIC, SNAPSHOT_VERSION, archetype->rig.pack, &archetype->list);
    bool is_this_release;
    if (!file_header_check(wanted, snapshot, size, "snapshot", &is_this_release, error))
        return false;
    if (!is_this_release)
        return explain_other_release(archetype, snapshot, error);
    if (size != amble_snapshot_size(archetype))
        return FAIL(error, "the snapshot is corrupt: its size does not suit its pack");
    SnapshotHeader header;
    memcpy(&header, snapshot, sizeof header);
    if (header.controller != archetype->controller->number)
        return FAIL(error, "the snapshot is of controller %u, but the archetype has controller %u",
                    header.controller, archetype->controller->number);
    const void *copy = (const char *)snapshot + sizeof header;
    if (!character_check(archetype, character, copy, error))
        return FAIL_AT(error, "the snapshot is corrupt");
    if (take_if_boneless(archetype, character, copy))
        return true;
    NOTE_CALL(character, NULL, GAME_RESTORE);
    memcpy(&character->cosmetic, (const char *)copy + sizeof(Journal), character_state_size(archetype));
    return true;
}

uint64_t amble_character_hash(const amble_archetype *archetype, const amble_character *character)
{
    return hash_bytes(&character->cosmetic, character_state_size(archetype));
}
