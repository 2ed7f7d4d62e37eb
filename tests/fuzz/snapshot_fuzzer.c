// An input picks a real snapshot, and is then a list of words to overwrite in it. The checksum is mended, so
// that validation gets its turn, and whatever it lets through is played. Half of the inputs change and
// restore only the gameplay state, as a server would send it.
#include "fuzz.h"

#include "character/gameplay_fields.h"
#include "save/gameplay.h"
#include "save/snapshot.h"

#include <amble/network.h>

#include <string.h>

enum {
    MOMENTS = 16,
    TICKS_BETWEEN = 25,
    INERTIALIZER_HEAD = 64, ///< Bytes.
    EDIT_SIZE = sizeof(uint16_t) + sizeof(uint32_t)
};

static struct {
    amble_context context;
    amble_character *character;
    unsigned char *snapshots;
} casts[CONTROLLER_COUNT];

static void prepare(uint32_t controller)
{
    const amble_archetype_desc desc = {sizeof desc, controller, .pack = fuzz_pack()};
    amble_archetype *archetype = amble_archetype_create(&desc, NULL);
    REQUIRE(archetype);
    const size_t size = amble_snapshot_size(archetype);
    amble_world *world =
        amble_world_create(&(amble_world_desc){sizeof(amble_world_desc), .has_floor = 1}, NULL);
    amble_world_add_box(world, &(amble_box){sizeof(amble_box), .center = {0, 0.5f, 3}, .extent = {30, 1, 2}},
                        NULL);
    casts[controller].context =
        (amble_context){sizeof(amble_context), 1.0f / 30, archetype, amble_scratch_create(NULL, NULL),
                        .collision = amble_world_build(world, NULL)};
    casts[controller].character = amble_character_create(archetype, NULL, NULL);
    casts[controller].snapshots = calloc(MOMENTS + 1, size);
    for (unsigned moment = 0; moment < MOMENTS; moment++) {
        const amble_input input = fuzz_input(moment);
        for (int tick = 0; tick < TICKS_BETWEEN / (moment % 4 == 3 ? 3 : 1); tick++)
            amble_tick(&casts[controller].context, casts[controller].character, &input, NULL);
        amble_character_save(archetype, casts[controller].character,
                             casts[controller].snapshots + moment * size);
    }
}

static void edit(unsigned char *bytes, size_t reach, const uint8_t *data, size_t size)
{
    for (size_t at = 3; at + EDIT_SIZE <= size; at += EDIT_SIZE)
        memcpy(bytes + (data[at] | data[at + 1] << 8) % (reach / 4) * 4, data + at + 2, sizeof(uint32_t));
}

static bool restore_snapshot(const amble_context *context, amble_character *character,
                             unsigned char *snapshot, const uint8_t *data, size_t size, amble_error *error)
{
    const size_t length = amble_snapshot_size(context->archetype);
    FileHeader header;
    memcpy(&header, snapshot, sizeof header);
    // Poses fill the rest, and nothing depends on their values.
    const size_t reach =
        length - amble_character_size(context->archetype) +
        (size_t)((char *)character_inertializer(context->archetype, character) - (char *)character) +
        INERTIALIZER_HEAD;
    edit(snapshot, reach, data, size);
    file_header_write(header, snapshot, length);
    return amble_character_restore(context->archetype, character, snapshot, length, error);
}

static bool restore_gameplay(const amble_context *context, amble_character *character,
                             unsigned char *snapshot, const uint8_t *data, size_t size, amble_error *error)
{
    static unsigned char state[2 * sizeof(GameplayCopy)];
    const amble_archetype *archetype = context->archetype;
    unsigned char *values = snapshot + amble_snapshot_size(archetype) - amble_character_size(archetype) +
                            offsetof(amble_character, gameplay);
    edit(values, gameplay_values_size(archetype), data, size);
    const size_t length = gameplay_write(archetype, values, state, sizeof state);
    return amble_gameplay_restore(context, character, state, length, data[2] % 3, error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 3)
        return 0;
    const uint32_t controller = data[0] % CONTROLLER_COUNT;
    if (!casts[controller].character)
        prepare(controller);
    const amble_context *context = &casts[controller].context;
    amble_character *character = casts[controller].character;
    const unsigned char *moments = casts[controller].snapshots;
    const size_t length = amble_snapshot_size(context->archetype);
    REQUIRE(amble_character_restore(context->archetype, character, moments + data[1] / MOMENTS * length,
                                    length, NULL));
    const uint64_t before = amble_character_hash(context->archetype, character);
    unsigned char *snapshot = casts[controller].snapshots + MOMENTS * length;
    memcpy(snapshot, moments + data[1] % MOMENTS * length, length);

    amble_error error = {""};
    if (!(data[0] & 0x40 ? restore_gameplay : restore_snapshot)(context, character, snapshot, data, size,
                                                                &error)) {
        REQUIRE(error.message[0] && amble_character_hash(context->archetype, character) == before);
        return 0;
    }
    fuzz_read_results(context, character);
    if (data[0] & 0x80)
        amble_evaluate(context, character, NULL);
    const amble_input input = fuzz_input(data[2]);
    for (int tick = 0; tick < 3; tick++)
        amble_tick(context, character, &input, NULL);
    fuzz_read_results(context, character);
    return 0;
}
