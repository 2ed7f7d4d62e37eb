#include "save/gameplay.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "base/hash.h"
#include "character/gameplay_fields.h"
#include "character/local_fields.h"
#include "character/teleport.h"
#include "character/tick.h"
#include "save/file_header.h"
#include "save/sparse.h"

#include <amble/network.h>

/// The packed state follows it. The tags only name the cause when the checksum fails.
typedef struct Header {
    uint32_t checksum; ///< Of the packed state, and of all that the tags come from.
    uint16_t pack_tag;
    uint8_t release_tag; ///< With the game's modules.
    uint8_t controller;
} Header;

static Header header_for(const amble_archetype *archetype, const void *packed, size_t size)
{
    const uint64_t release = release_hash(&archetype->list);
    const uint64_t pack = pack_identity(archetype->rig.pack);
    const uint64_t all[] = {release, pack, archetype->controller->number, hash_bytes(packed, size)};
    return (Header){(uint32_t)hash_bytes(all, sizeof all), (uint16_t)pack, (uint8_t)(release ^ release >> 32),
                    (uint8_t)archetype->controller->number};
}

/// Whether a near body's frame is the world's to remember. That of the base is always sent.
static bool is_worlds(const Mover *mover, const NearBody *body)
{
    return body->number != mover->base;
}

/// What every machine has alike.
static void copy_shared(GameplayCopy *copy, const amble_archetype *archetype,
                        const amble_character *character)
{
    memcpy(copy, &character->gameplay, gameplay_values_size(archetype));
    if (copy->gameplay.teleport.is_pending)
        gameplay_finish_teleport(archetype, character, &copy->gameplay);
    Montages *montages = &copy->gameplay.montages;
    if (!montages->was_published)
        montages_publish(montages);
    Mover *mover = &copy->gameplay.mover;
    for (NearBody *body = mover->bodies.list; body < mover->bodies.list + mover->bodies.count; body++)
        if (is_worlds(mover, body))
            body->frame = (BodyFrame){0};
    gameplay_keep_local(archetype, &copy->gameplay, NULL);
}

/// A body that the world no longer has is forgotten, as it would be in the next step.
static void ask_for_frames(Mover *mover, const amble_collision *collision)
{
    const int count = int_min(mover->bodies.count, NEAR_BODY_CAPACITY);
    for (int i = 0; i < count; i++) {
        NearBody *body = &mover->bodies.list[i];
        if (is_worlds(mover, body) && !collision_body_frame(collision, body->number, &body->frame))
            *body = (NearBody){.frame.rotation = QUAT_IDENTITY};
    }
}

void gameplay_take(const amble_archetype *archetype, amble_character *character, const void *state,
                   uint32_t resimulated_ticks)
{
    GameplayCopy copy;
    memcpy(&copy, state, gameplay_values_size(archetype));
    modules_catch_up(archetype, character);
    if (copy.gameplay.teleport.is_pending)
        gameplay_finish_teleport(archetype, character, &copy.gameplay);
    gameplay_keep_local(archetype, &copy.gameplay, &character->gameplay);
    const bool is_resimulating =
        resimulated_ticks > 0 || correction_is_resimulating(&character->cosmetic.correction);
    if (!is_resimulating && memcmp(&copy, &character->gameplay, gameplay_values_size(archetype)) == 0)
        return;
    NOTE_CALL(character, NULL, GAME_RESTORE_GAMEPLAY, .index = resimulated_ticks);
    resimulation_prepare(archetype, character);
    memcpy(&character->gameplay, &copy, gameplay_values_size(archetype));
    resimulation_begin(archetype, character, resimulated_ticks);
}

size_t amble_gameplay_max_size(const amble_archetype *archetype)
{
    return sizeof(Header) + SPARSE_ROOM(gameplay_values_size(archetype));
}

size_t gameplay_write(const amble_archetype *archetype, const void *values, void *state, size_t room)
{
    unsigned char packed[SPARSE_ROOM(sizeof(GameplayCopy))];
    const size_t size = (size_t)(sparse_pack(packed, values, gameplay_values_size(archetype)) - packed);
    const Header header = header_for(archetype, packed, size);
    if (state && sizeof header + size <= room) {
        memcpy(state, &header, sizeof header);
        memcpy((char *)state + sizeof header, packed, size);
    }
    return sizeof header + size;
}

size_t amble_gameplay_save(const amble_archetype *archetype, const amble_character *character, void *state,
                           size_t room)
{
    REENTER_IN_DEFAULT_MODE(size_t, amble_gameplay_save(archetype, character, state, room));
    GameplayCopy copy;
    copy_shared(&copy, archetype, character);
    return gameplay_write(archetype, &copy, state, room);
}

uint64_t amble_gameplay_hash(const amble_archetype *archetype, const amble_character *character)
{
    REENTER_IN_DEFAULT_MODE(uint64_t, amble_gameplay_hash(archetype, character));
    GameplayCopy copy;
    copy_shared(&copy, archetype, character);
    return hash_bytes(&copy, gameplay_values_size(archetype));
}

static bool unpack(GameplayCopy *copy, const amble_archetype *archetype, const void *state, size_t size,
                   amble_error *error)
{
    Header header;
    if (!state || size < sizeof header || size > amble_gameplay_max_size(archetype))
        return FAIL(error, "this is no gameplay state: it has %zu bytes", state ? size : 0);
    memcpy(&header, state, sizeof header);
    const unsigned char *packed = (const unsigned char *)state + sizeof header;
    const Header wanted = header_for(archetype, packed, size - sizeof header);
    if (header.release_tag != wanted.release_tag)
        return FAIL(error, "the gameplay state was made by another release, or with other game modules");
    if (header.pack_tag != wanted.pack_tag)
        return FAIL(error, "the gameplay state was made with another pack");
    if (header.controller != wanted.controller)
        return FAIL(error, "the gameplay state is of controller %u, but the archetype has controller %u",
                    header.controller, wanted.controller);
    return (header.checksum == wanted.checksum &&
            sparse_unpack(copy, gameplay_values_size(archetype), packed, size - sizeof header)) ||
           FAIL(error, "the gameplay state is corrupt or cut short");
}

bool amble_gameplay_restore(const amble_context *given, amble_character *character, const void *state,
                            size_t size, uint32_t resimulated_ticks, amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(bool,
                            amble_gameplay_restore(given, character, state, size, resimulated_ticks, error));
    amble_context context;
    GameplayCopy copy;
    if (resimulated_ticks > AMBLE_MAX_RESIMULATED_TICKS)
        return FAIL(error,
                    "resimulated_ticks is %u, and the limit is %d; give 0 for a state that is ahead of you",
                    (unsigned)resimulated_ticks, AMBLE_MAX_RESIMULATED_TICKS);
    if (!context_require(&context, given, error) || !unpack(&copy, context.archetype, state, size, error))
        return false;
    ask_for_frames(&copy.gameplay.mover, context.collision);
    if (!gameplay_validate(context.archetype, &copy, error))
        return FAIL_AT(error, "the gameplay state is corrupt");
    gameplay_take(context.archetype, character, &copy, resimulated_ticks);
    return true;
}
