// An input is a save. Its header is mended, so that the reader gets its turn, and whatever loads is played.
#include "fuzz.h"

#include "base/random.h"
#include "modules/samples.h"
#include "save/saved_game.h"
#include "save/snapshot.h"

#include <amble/network.h>
#include <ladder.h>
#include <swimming.h>

enum {
    LONGEST_SAVE = 1 << 16,
    TICKS = 4
};

static struct {
    amble_context context;
    amble_character *character;
} casts[CONTROLLER_COUNT];

static unsigned char buffer[LONGEST_SAVE];

static void prepare(uint32_t controller)
{
    static const amble_module *const MODULES[] = {&LADDER_MODULE, &DASH, &SWIMMING_MODULE};
    const amble_archetype_desc desc = {sizeof desc, controller, fuzz_pack(), .modules = MODULES,
                                       .module_count = COUNT_OF(MODULES)};
    amble_archetype *archetype = amble_archetype_create(&desc, NULL);
    REQUIRE(archetype);
    // The seeds' ledge and platform.
    amble_world *world =
        amble_world_create(&(amble_world_desc){sizeof(amble_world_desc), .has_floor = 1}, NULL);
    amble_world_add_box(
        world, &(amble_box){sizeof(amble_box), .center = {0, 0.7f, 4}, .extent = {4, 1.4f, 4}}, NULL);
    amble_world_add_box(world,
                        &(amble_box){sizeof(amble_box), .center = {12, 0.1f, 0}, .extent = {4, 0.2f, 4},
                                     .body = amble_world_add_body(world, NULL)},
                        NULL);
    casts[controller].context =
        (amble_context){sizeof(amble_context), 1.0f / 30, archetype, amble_scratch_create(NULL, NULL),
                        .collision = amble_world_build(world, NULL)};
    casts[controller].character = amble_character_create(archetype, NULL, NULL);
}

static bool load(uint32_t controller, const uint8_t *data, size_t size)
{
    if (size < sizeof(FileHeader) || size > sizeof buffer)
        return false;
    if (!casts[controller].character)
        prepare(controller);
    const amble_archetype *archetype = casts[controller].context.archetype;
    amble_character *character = casts[controller].character;
    unsigned char *save = memcpy(malloc(size), data, size); // So that ASan sees a read past its end.
    FileHeader header = {.version = SAVE_VERSION};
    memcpy(header.magic, SAVE_MAGIC, sizeof header.magic);
    file_header_write(header, save, size);

    const uint64_t before = amble_character_hash(archetype, character);
    amble_losses losses = {.size = sizeof losses};
    amble_error error = {""};
    const bool is_loaded = amble_save_load(archetype, character, save, size, &losses, &error);
    free(save);
    REQUIRE(is_loaded || (error.message[0] && amble_character_hash(archetype, character) == before));
    for (uint32_t i = 0; i < losses.count; i++)
        REQUIRE(losses.list[i].kind <= AMBLE_LOST_MODULE &&
                strlen(losses.list[i].name) < sizeof losses.list[i].name);
    return is_loaded;
}

typedef struct Forger {
    Random random;
    amble_character *character;
    uint32_t seen;
    FieldSite choice;
    StateField field;
} Forger;

/// Picks a field at random. One that is in use is the likelier, and a later element of an array the less so.
static void consider_field(const FieldSite *site, void *user)
{
    Forger *forger = user;
    if (site->field->type == FIELD_UNUSED || site->size == 0)
        return;
    const char *value = (const char *)gameplay_values(forger->character) + site->offset;
    const uint32_t weight = !bytes_are_zero(value, site->size)          ? 40
                            : site->parent && site->parent->element > 0 ? 1
                                                                        : 10;
    forger->seen += weight;
    if ((uint32_t)random_below(&forger->random, (int)forger->seen) < weight) {
        forger->choice = *site;
        forger->field = *site->field;
    }
}

static void forge_field(Forger *forger, const amble_archetype *archetype)
{
    static const double REALS[] = {0, 1e-30, 1e-6, 0.1, 0.5, 1, 2, 100, 1e4, 1e30};
    Random *random = &forger->random;
    forger->seen = 0;
    fields_walk(archetype, consider_field, forger);
    const StateField *field = &forger->field;
    const uint32_t unit = field_unit(field->type);
    unsigned char *out = (unsigned char *)&forger->character->gameplay + forger->choice.offset +
                         (size_t)unit * (size_t)random_below(random, (int)(forger->choice.size / unit));
    const int count = field_is_reference(field->type) ? reference_count(archetype, field->type) + 1
                      : field->type == FIELD_FLAG     ? 2
                      : field->count                  ? (int)field->count
                                                      : 1 << random_below(random, 12);
    const int32_t integer = random_below(random, count) - field->may_be_none;
    const double real = REALS[random_below(random, COUNT_OF(REALS))];
    if (field_is_real(field->type))
        field_store_real(field->type, out, random_below(random, 3) ? real : -real);
    else
        memcpy(out, &integer, unit);
}

/// A save lacks the fields that are zero, and changes to its bytes would seldom spell one's name. So half of
/// the mutations change the loaded state, and save that.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    if (seed % 2 || !load(AMBLE_CONTROLLER_LAYERED, data, size))
        return LLVMFuzzerMutate(data, size, room);
    const amble_archetype *archetype = casts[AMBLE_CONTROLLER_LAYERED].context.archetype;
    Forger forger = {{seed}, .character = casts[AMBLE_CONTROLLER_LAYERED].character};
    for (int left = 1 + random_below(&forger.random, 4); left > 0; left--)
        forge_field(&forger, archetype);
    const size_t needed = amble_save_write(archetype, forger.character, data, room);
    return needed <= room ? needed : size;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    // The bytes of the old checksum choose the controller and the input.
    const size_t choices = offsetof(FileHeader, checksum);
    if (size < sizeof(FileHeader) || !load(data[choices] % CONTROLLER_COUNT, data, size))
        return 0;
    const amble_context *context = &casts[data[choices] % CONTROLLER_COUNT].context;
    amble_character *character = casts[data[choices] % CONTROLLER_COUNT].character;
    const amble_input input = fuzz_input(data[choices + 1]);
    static Matrix models[MAX_JOINTS];
    fuzz_read_results(context, character);
    for (int tick = 0; tick < TICKS; tick++) {
        amble_tick(context, character, &input, &(amble_pose){.size = sizeof(amble_pose), .model = models});
        float numbers[sizeof(Matrix) / sizeof(float)];
        for (int joint = 0; joint < fuzz_pack()->skeleton.joint_count; joint++) {
            memcpy(numbers, &models[joint], sizeof numbers);
            for (int i = 0; i < COUNT_OF(numbers); i++)
                REQUIRE(isfinite(numbers[i]));
        }
    }
    fuzz_read_results(context, character);

    // Whatever has come of it can be saved and loaded again.
    const size_t saved = amble_save_write(context->archetype, character, buffer, sizeof buffer);
    amble_error error = {""};
    const bool loads_again = amble_save_load(context->archetype, character, buffer, saved, NULL, &error);
    fputs(error.message, stderr);
    REQUIRE(loads_again);
    return 0;
}
