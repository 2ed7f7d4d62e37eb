// The tables of gameplay fields, and schemas of them.
#include "actions/ragdoll/ragdoll.h"
#include "character/soak.h"
#include "core/support/text.h"
#include "save/fields.h"
#include "save/gameplay.h"

#include <amble/network.h>

static Arena arena;
static Actor actor;

static void open_actor(void)
{
    actor_open_with(&actor, NULL, AMBLE_CONTROLLER_LAYERED, SOAK_MODULES, COUNT_OF(SOAK_MODULES));
}

static void close_actor(void)
{
    actor_close(&actor);
    arena_free(&arena);
}

TestSuite(fields, .init = open_actor, .fini = close_actor);

typedef struct Census {
    uint8_t covers[sizeof(GameplayCopy)]; ///< How many fields each byte is in.
    const char *names[2048];
    int count;
    uint32_t references;
} Census;

static void count_field(const FieldSite *site, void *user)
{
    Census *census = user;
    const StateField *field = site->field;
    char buffer[2 * FIELD_NAME_SIZE];
    const char *name = arena_format(&arena, "%s", field_name(site, buffer));
    CHECK(strlen(name) < FIELD_NAME_SIZE);
    for (int i = 0; i < census->count; i++)
        if (strcmp(census->names[i], name) == 0)
            cr_assert_fail("two fields are called %s", name);
    census->names[census->count++] = name;
    for (uint32_t at = 0; at < site->size; at++)
        census->covers[site->offset + at]++;
    const uint32_t unit = field->type == FIELD_UNUSED ? 1 : field_unit(field->type);
    cr_assert(site->size % unit == 0 && site->offset % unit == 0, "%s is not of its type", name);
    cr_assert_eq(field->type == FIELD_UNUSED, strstr(name, "unused") != NULL, "%s", name);
    census->references += field_is_reference(field->type) ? site->size / unit : 0;
}

Test(fields, every_byte_of_gameplay_state_is_in_one_field)
{
    static Census census;
    const ModuleList *list = &actor.archetype->list;
    fields_walk(actor.archetype, count_field, &census);
    for (size_t at = 0; at < sizeof(Gameplay); at++)
        if (census.covers[at] != 1)
            cr_assert_fail("byte %zu of Gameplay is in %d fields", at, census.covers[at]);
    for (int i = 0; i < list->count; i++)
        for (size_t at = 0; at < list->modules[i]->gameplay_size; at++)
            if (census.covers[module_gameplay_offset(actor.archetype, i) + at] != 1)
                cr_assert_fail("byte %zu of \"%s\" is not in one field", at, list->modules[i]->name);
    CHECK(census.references + MAX_SEGMENTS + AMBLE_MAX_MODULES <= MAX_REFERENCES);
}

/// Puts the worst of its type in the field's last value.
static void spoil_field(const FieldSite *site, void *refusals)
{
    const StateField *field = site->field;
    if (field->type == FIELD_GAME_STATE ||
        ((field->type == FIELD_INT || field->type == FIELD_BYTE) && field->count == 0))
        return;
    const uint32_t unit = field->type == FIELD_UNUSED ? 1 : field_unit(field->type);
    char buffer[FIELD_NAME_SIZE];
    for (int byte = 0x7e; byte <= 0xff; byte += 0xff - 0x7e) { // As floats, these are huge and NaN.
        GameplayCopy copy;
        memcpy(&copy, gameplay_values(actor.character), gameplay_values_size(actor.archetype));
        memset((char *)&copy + site->offset + site->size - unit, byte, unit);
        if (byte == 0xff ? field->may_be_none : field->high == FLT_MAX)
            continue;
        amble_error error = {""};
        CHECK(!gameplay_validate(actor.archetype, &copy, &error));
        CHECK_TEXT(error.message, arena_format(&arena, "\"%s\" is out of range", field_name(site, buffer)));
        ++*(int *)refusals;
    }
}

Test(fields, a_wild_value_in_any_field_is_refused_by_name)
{
    int refusals = 0;
    CHECK(gameplay_validate(actor.archetype, gameplay_values(actor.character), NULL));
    fields_walk(actor.archetype, spoil_field, &refusals);
    CHECK(refusals > 1000);
}

Test(fields, a_schema_is_the_same_after_being_written_and_read)
{
    const amble_allocator *allocator = &actor.archetype->memory.host;
    StateSchema *schema = schema_describe(actor.archetype, FOR_ANY_PACK, allocator, NULL);
    const size_t size = schema_write(schema, NULL);
    char *bytes = ARENA_ARRAY(&arena, char, size + 5);
    size_t taken;
    CHECK(schema_write(schema, bytes) == size && !schema_read(bytes, size - 1, &taken, allocator, NULL));
    StateSchema *again = schema_read(bytes, size + 5, &taken, allocator, NULL);
    memset(bytes, 0, size);
    cr_assert(again);
    CHECK(taken == size && again->size == gameplay_values_size(actor.archetype));
    CHECK(again->field_count == schema->field_count && again->name_count == schema->name_count);
    CHECK_TEXT(again->fields[0].name, "mover.position");
    CHECK(again->fields[0].type == FIELD_DOUBLE && again->fields[0].count == 3);
    int clips = 0;
    for (const SchemaName *name = again->names; name < again->names + again->name_count; name++) {
        if (name->type != FIELD_CLIP)
            continue;
        CHECK(name->index == clips++ && name->index == amble_pack_find_clip(actor.pack, name->name));
        CHECK(name->time == clip_duration(&actor.pack->clips[name->index]));
    }
    CHECK(clips == actor.pack->clip_count);
    memory_release(allocator, schema);
    memory_release(allocator, again);
}

Test(fields, another_layout_is_carried_by_name)
{
    typedef struct Old {
        double yaw;
        float place[2];
        uint32_t crouched;
        int32_t overlay;
        float forgotten;
        float spins[2][3];
    } Old;
    const SchemaField fields[] = {
        {"ragdoll.bodies.spins", offsetof(Old, spins), FIELD_FLOAT, 6},
        {"mover.yaw", offsetof(Old, yaw), FIELD_DOUBLE, 1},
        {"mover.position", offsetof(Old, place), FIELD_FLOAT, 2},
        {"mover.crouched", offsetof(Old, crouched), FIELD_INT, 1},
        {"intent.overlay", offsetof(Old, overlay), FIELD_OVERLAY, 1},
        {"mover.forgotten", offsetof(Old, forgotten), FIELD_FLOAT, 1},
    };
    const SchemaName names[] = {{FIELD_OVERLAY, 40, .name = "rifle"},
                                {FIELD_SEGMENT, 0, .name = "head"},
                                {FIELD_SEGMENT, 1, .name = "pelvis"}};
    const StateSchema schema = {fields, COUNT_OF(fields), names, COUNT_OF(names), sizeof(Old)};
    const amble_allocator *allocator = &actor.archetype->memory.host;
    Transfer *transfer = transfer_create(&schema, actor.archetype, allocator, NULL);
    CHECK(transfer_apply(transfer, &(Old){1.5, {3, 4}, 1, 40, NAN, {{1, 2, 3}, {4, 5, 6}}}, actor.character,
                         NULL, NULL));
    const Gameplay *gameplay = &actor.character->gameplay;
    CHECK_VEC3(point_sub(gameplay->mover.position, (Point){0}), vec3(3, 4, 0), 0);
    CHECK(gameplay->mover.yaw == 1.5f && gameplay->mover.crouched && gameplay->mover.speed_scale == 1);
    CHECK((int)gameplay->intent.overlay == amble_pack_find_overlay(actor.pack, "rifle"));
    const Vec3 *spins = ((const Ragdoll *)actor_module(&actor, "ragdoll").gameplay)->bodies.spins;
    const PhysicsAsset *asset = &actor.archetype->physics_asset;
    CHECK_VEC3(spins[asset->indices[SEGMENT_HEAD][SIDE_LEFT]], vec3(1, 2, 3), 0);
    CHECK_VEC3(spins[asset->indices[SEGMENT_FOOT][SIDE_RIGHT]], vec3(4, 5, 6), 0);

    amble_error error;
    CHECK(!transfer_apply(transfer, &(Old){.crouched = 256, .overlay = 40}, actor.character, NULL, &error));
    CHECK_TEXT(error.message, "\"mover.crouched\" is out of range");
    memory_release(allocator, transfer);
    const StateSchema wrong = {&(SchemaField){"mover.yaw", 0, FIELD_CLIP, 1}, 1, .size = 4};
    CHECK(!transfer_create(&wrong, actor.archetype, allocator, &error));
    CHECK_TEXT(error.message, "\"mover.yaw\" has the wrong type");
}

/// Whatever a game does, its state is in range, a transfer keeps every bit, and a loaded save keeps in step.
Test(fields_soak, any_state_is_carried_whole)
{
    static Soak soak;
    for (int seed = 1; seed <= soak_seed_count(2); seed++) {
        soak_open(&soak, seed);
        const amble_character *player = soak.actor.character;
        const amble_allocator *allocator = &soak.actor.archetype->memory.host;
        StateSchema *schema = schema_describe(soak.actor.archetype, FOR_ANY_PACK, allocator, NULL);
        Transfer *transfer = transfer_create(schema, soak.actor.archetype, allocator, NULL);
        transfer_make_strict(transfer);
        amble_character *copy = amble_character_create(soak.actor.archetype, NULL, NULL);
        amble_character *loaded = amble_character_create(soak.actor.archetype, NULL, NULL);
        amble_error error = {"the state differs"};
        for (int tick = 0; tick < 600; tick++) {
            static char save[16384];
            const amble_archetype *archetype = soak.actor.context.archetype;
            const size_t size = tick % 13 ? 0 : amble_save_write(archetype, player, save, sizeof save);
            SOAK_REQUIRE(&soak, !size || amble_save_load(archetype, loaded, save, size, NULL, &error),
                         error.message);
            const SoakStep step = soak_random_step(&soak);
            soak_apply(&soak, &step, loaded, NULL);
            soak_advance(&soak, &step);
            SOAK_REQUIRE(&soak,
                         amble_gameplay_hash(step.archetype, loaded) ==
                             amble_gameplay_hash(step.archetype, player),
                         "the loaded character has gone another way");
            SOAK_REQUIRE(&soak,
                         transfer_apply(transfer, gameplay_values(player), copy, NULL, &error) &&
                             same_bits(gameplay_values(copy), gameplay_values(player), schema->size),
                         error.message);
        }
        amble_character_destroy(soak.actor.archetype, copy);
        amble_character_destroy(soak.actor.archetype, loaded);
        memory_release(allocator, transfer);
        memory_release(allocator, schema);
        soak_close(&soak);
    }
}
