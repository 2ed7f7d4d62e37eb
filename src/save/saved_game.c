#include "save/saved_game.h"

#include "actions/ragdoll/ragdoll.h"
#include "base/error.h"
#include "base/float_mode.h"
#include "save/file_header.h"
#include "save/gameplay.h"

/// A save belongs to no release and no pack.
static FileHeader save_header(void)
{
    FileHeader header = {.version = SAVE_VERSION};
    memcpy(header.magic, SAVE_MAGIC, sizeof header.magic);
    return header;
}

/// A ragdoll that has only just gone limp has yet to take its bodies from the last pose, which is not saved.
static void copy_values(GameplayCopy *copy, const amble_archetype *archetype,
                        const amble_character *character)
{
    memcpy(copy, gameplay_values(character), gameplay_values_size(archetype));
    ModuleData ragdoll = module_data_of(archetype, character, &RAGDOLL_ACTION.module);
    ragdoll.gameplay = module_data_in(archetype, &copy->gameplay, (int)ragdoll.index).gameplay;
    if (ragdoll_is_limp(ragdoll.gameplay) && !copy->gameplay.teleport.is_pending)
        ragdoll_take_bodies(&ragdoll, &copy->gameplay.mover);
}

size_t amble_save_write(const amble_archetype *archetype, const amble_character *character, void *buffer,
                        size_t capacity)
{
    REENTER_IN_DEFAULT_MODE(size_t, amble_save_write(archetype, character, buffer, capacity));
    GameplayCopy copy;
    copy_values(&copy, archetype, character);
    const size_t size = sizeof(FileHeader) + schema_write_excerpt(archetype, &copy.gameplay, NULL);
    if (buffer && size <= capacity) {
        schema_write_excerpt(archetype, &copy.gameplay, (char *)buffer + sizeof(FileHeader));
        file_header_write(save_header(), buffer, size);
    }
    return size;
}

static bool check_values_size(const StateSchema *schema, size_t size, amble_error *error)
{
    uint64_t described = 0;
    for (const SchemaField *field = schema->fields; field < schema->fields + schema->field_count; field++)
        described += (uint64_t)field->count * field_unit(field->type);
    return (schema->size == size && described == size) ||
           FAIL(error, "its %zu bytes of values are not what its schema describes", size);
}

StateSchema *save_read_schema(const void *save, size_t size, const amble_allocator *allocator,
                              amble_error *error)
{
    bool is_this_release;
    if (size > MAX_SAVE_SIZE) {
        error_write(error, "this is not an Amble save: it has %zu bytes, and the limit is %d", size,
                    MAX_SAVE_SIZE);
        return NULL;
    }
    if (!file_header_check(save_header(), save, size, "save", &is_this_release, error))
        return NULL;
    const size_t rest = size - sizeof(FileHeader);
    size_t taken = 0;
    StateSchema *schema =
        schema_read((const char *)save + sizeof(FileHeader), rest, &taken, allocator, error);
    if (schema && check_values_size(schema, rest - taken, error))
        return schema;
    error_prefix(error, "the save cannot be read");
    memory_release(allocator, schema);
    return NULL;
}

bool amble_save_load(const amble_archetype *archetype, amble_character *character, const void *save,
                     size_t size, amble_losses *losses, amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_save_load(archetype, character, save, size, losses, error));
    if (sized_is_unset(losses))
        return FAIL(error, "amble_losses: set its size field to sizeof(amble_losses)");
    const amble_allocator *allocator = &archetype->memory.host;
    StateSchema *schema = save_read_schema(save, size, allocator, error);
    if (!schema)
        return false;
    Transfer *transfer = transfer_create(schema, archetype, allocator, error);
    if (transfer)
        transfer_make_strict(transfer);
    const bool is_loaded = transfer && transfer_apply(transfer, (const char *)save + size - schema->size,
                                                      character, losses, error);
    memory_release(allocator, transfer);
    memory_release(allocator, schema);
    if (!is_loaded)
        return FAIL_AT(error, "the save cannot be loaded");
    // Whatever bodies the host's physics has, they are not the saved ones.
    ((Ragdoll *)module_data_of(archetype, character, &RAGDOLL_ACTION.module).gameplay)->host_has_bodies =
        false;
    NOTE_CALL(character, NULL, GAME_LOAD);
    character_restart_cosmetic(archetype, character);
    return true;
}
