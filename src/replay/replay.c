#include "replay/replay.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "replay/game_calls.h"
#include "replay/patch.h"
#include "replay/version_1.h"

#include <amble/network.h>

/// Retracing starts with no pose, so it starts at least this many ticks before the one that is sought.
static const uint32_t SETTLING_TICKS = 60;

// Opening

static bool names_module(const StateSchema *schema, const char *name)
{
    for (const SchemaName *named = schema->names; named < schema->names + schema->name_count; named++)
        if (named->type == FIELD_MODULE && strcmp(named->name, name) == 0)
            return true;
    return false;
}

/// Takes those of the game's modules that any part names.
static void pick_modules(amble_replay *replay)
{
    const Reader *reader = &replay->reader;
    replay->module_count = 0;
    for (int i = 0; i < replay->offered.count; i++) {
        const amble_module *module = &replay->offered.list[i].desc;
        bool is_used = false;
        for (uint32_t part = 0; part < reader->part_count && !is_used; part++)
            is_used = names_module(reader->parts[part].schema, module->name);
        if (is_used)
            replay->modules[replay->module_count++] = module;
    }
}

/// Creates the archetypes that the file needs, and the characters.
static bool create_cast(amble_replay *replay, amble_error *error)
{
    const amble_allocator *allocator = &replay->memory.allocator;
    const amble_archetype *any = NULL;
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        if (!(replay->reader.controllers >> controller & 1))
            continue;
        amble_archetype **archetype = &replay->archetypes[controller];
        const amble_archetype_desc desc = {.size = sizeof desc,
                                           .controller = controller,
                                           .pack = replay->pack,
                                           .allocator = allocator,
                                           .modules = replay->modules,
                                           .module_count = replay->module_count};
        any = *archetype = *archetype ? *archetype : amble_archetype_create(&desc, error);
        if (!any)
            return false;
        replay->game_hash = any->list.game_hash;
    }
    if (any && !replay->character) {
        replay->scratch = amble_scratch_create(allocator, error);
        replay->spare = replay->scratch ? amble_character_create(any, NULL, error) : NULL;
        replay->character = replay->spare ? amble_character_create(any, NULL, error) : NULL;
    }
    return !any || replay->character;
}

bool replay_open(amble_replay *replay, const void *file, size_t size, amble_error *error)
{
    region_free(&replay->file_memory);
    region_open(&replay->file_memory, replay->memory.host);
    memset(replay->transfers, 0, sizeof replay->transfers);
    replay->next = (Cursor){0};
    replay->is_migrated = version_1_is(file, size);
    if (replay->is_migrated) {
        file = version_1_migrate(replay->pack, file, &size, replay->archetypes, &replay->memory.allocator,
                                 &replay->file_memory.allocator, error);
        if (!file)
            return false;
    }
    if (!reader_open(&replay->reader, file, size, &replay->file_memory.allocator, error))
        return false;
    pick_modules(replay);
    return create_cast(replay, error);
}

amble_replay *amble_replay_create(const amble_pack *pack, const void *file, size_t size,
                                  const amble_allocator *allocator, amble_error *error)
{
    return amble_replay_create_with_modules(pack, file, size, NULL, 0, allocator, error);
}

amble_replay *amble_replay_create_with_modules(const amble_pack *pack, const void *file, size_t size,
                                               const amble_module *const *modules, uint32_t module_count,
                                               const amble_allocator *given, amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(amble_replay *, amble_replay_create_with_modules(pack, file, size, modules,
                                                                             module_count, given, error));
    const amble_allocator allocator = allocator_or_default(given);
    amble_replay *replay = memory_allocate(&allocator, 1, sizeof *replay, error);
    if (!replay)
        return NULL;
    region_open(&replay->memory, allocator);
    region_open(&replay->file_memory, allocator);
    replay->pack = pack;
    replay->losses.size = sizeof replay->losses;
    if (game_modules_wrap(&replay->offered, modules, module_count, &replay->memory.allocator, error) &&
        replay_open(replay, file, size, error))
        return replay;
    amble_replay_destroy(replay);
    return NULL;
}

void amble_replay_destroy(amble_replay *replay)
{
    if (!replay)
        return;
    region_free(&replay->file_memory);
    region_free(&replay->memory);
    memory_release(&replay->memory.host, replay);
}

uint32_t amble_replay_tick_count(const amble_replay *replay)
{
    return replay->reader.tick_count;
}

// Playing

/// Why a part must be retraced, or NULL.
static const char *cause_to_retrace(const amble_replay *replay, const Part *part)
{
    if (!replay->reader.is_this_release)
        return "another release made it";
    if (part->header.pack != pack_identity(replay->pack))
        return "it was made with another pack";
    if (part->header.game_hash != replay->game_hash)
        return "it was made with game modules that were not given";
    return NULL;
}

static bool restore_settings(amble_replay *replay, amble_archetype *archetype, amble_error *error)
{
    const Reader *reader = &replay->reader;
    bool changed;
    if (reader->record.flags & RECORD_IS_KEY)
        memset(&replay->settings, 0, sizeof replay->settings);
    if ((reader->record.flags & RECORD_HAS_SETTINGS) &&
        !patch_apply(reader->settings_patch, reader->answers.bytes, &replay->settings, sizeof(Settings),
                     &changed))
        return FAIL(error, "a patch is malformed");
    if (!settings_check_all(&replay->settings, archetype, error))
        return false;
    archetype->settings = replay->settings;
    return true;
}

/// Does what the game did before the loaded record's call, step for step as the recorder did on its copy.
static bool prepare_call(amble_replay *replay, const amble_context *context, bool is_switch,
                         amble_error *error)
{
    const Reader *reader = &replay->reader;
    const uint32_t flags = reader->record.flags;
    amble_archetype *archetype = replay->archetypes[reader->record.controller];
    amble_character *character = replay->character;
    if ((is_switch || (flags & RECORD_HAS_SETTINGS)) && !restore_settings(replay, archetype, error))
        return false;
    if (is_switch)
        character_change_controller(archetype, character);
    if (flags & RECORD_IS_KEY) {
        memset(&character->cosmetic, 0, character_state_size(archetype));
    } else {
        JournalEntry entry;
        for (const uint8_t *next = reader->calls; reader_call(reader, &next, replay->pack, &entry);)
            game_call_make(&entry, context, character);
    }
    bool changed = flags & RECORD_HAS_STATE;
    if (reader->part->schema->size != gameplay_values_size(archetype))
        return FAIL(error, "its state has the wrong size");
    if (changed)
        gameplay_copy(archetype, character, reader->given);
    if (!patch_apply(reader->character_patch, reader->answers.bytes, &character->cosmetic,
                     character_state_size(archetype), &changed))
        return FAIL(error, "a patch is malformed");
    return !changed || character_check(archetype, character, character, error);
}

static bool play_record(amble_replay *replay, const amble_collision *world, const amble_pose *pose,
                        amble_debug *debug, amble_error *error)
{
    Reader *reader = &replay->reader;
    const Record *record = &reader->record;
    const uint32_t tick = replay->next.tick;
    const uint8_t last_controller = record->controller;
    if (!reader_load(reader, replay->next.offset, error))
        return FAIL_AT(error, "the recording is corrupt in tick %u", tick);
    const bool is_switch = record->controller != last_controller;
    const bool is_exact = !cause_to_retrace(replay, reader->part);
    const amble_collision recorded = (is_exact ? answers_as_asked : answers_nearby)(&reader->answers);
    amble_context context = {.size = sizeof context,
                             .dt = record->dt,
                             .archetype = replay->archetypes[record->controller],
                             .scratch = replay->scratch,
                             .debug = debug};
    if (record->flags & RECORD_HAS_WORLD)
        context.collision = world ? world : &recorded;
    if (record->kind < CALL_ANIMATE || (record->flags & RECORD_IS_KEY))
        replay->input = reader->arguments.input;
    if (!is_exact)
        return retrace_record(replay, &context, is_switch, pose, error) ||
               FAIL_AT(error, "tick %u of the recording", tick);
    replay->losses.count = 0;
    if (!prepare_call(replay, &context, is_switch, error))
        return FAIL_AT(error, "the recording is corrupt in tick %u", tick);
    character_call(
        &context, replay->character,
        &(Call){(CallKind)record->kind, &reader->arguments.input, &reader->arguments.motion, pose});
    return amble_character_hash(context.archetype, replay->character) == record->hash ||
           FAIL(error, "tick %u does not come out as it was recorded; use the build of Amble that made it",
                tick);
}

static bool ends_tick(const Reader *reader, size_t offset)
{
    return offset == reader->size || (reader_peek(reader, offset).flags & RECORD_STARTS_TICK);
}

static bool play_tick(amble_replay *replay, const amble_collision *world, const amble_pose *pose,
                      amble_debug *debug, amble_error *error)
{
    Cursor *next = &replay->next;
    do {
        if (!play_record(replay, world, pose, debug, error))
            return false;
        next->starts_at_key = false;
        next->offset += replay->reader.record.size;
    } while (!ends_tick(&replay->reader, next->offset));
    next->tick++;
    return true;
}

/// The latest cursor at or before a tick from which to play on: the replay's own, or a keyframe.
static Cursor find_start(const amble_replay *replay, uint32_t tick)
{
    const Reader *reader = &replay->reader;
    const bool goes_on = replay->next.offset > 0 && replay->next.tick <= tick;
    Cursor start = goes_on ? replay->next : (Cursor){reader->first_record, 0, true};
    for (Cursor cursor = start; cursor.tick <= tick;) {
        const Record record = reader_peek(reader, cursor.offset);
        if ((record.flags & RECORD_IS_KEY) &&
            (tick - cursor.tick >= SETTLING_TICKS ||
             !cause_to_retrace(replay, reader_peek_part(reader, cursor.offset))))
            start = (Cursor){cursor.offset, cursor.tick, true};
        cursor.offset += record.size;
        cursor.tick += ends_tick(reader, cursor.offset);
    }
    return start;
}

bool amble_replay_seek(amble_replay *replay, uint32_t tick, const amble_pose *pose, amble_debug *debug,
                       amble_moment *moment, amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_replay_seek(replay, tick, pose, debug, moment, error));
    const Reader *reader = &replay->reader;
    if (tick >= reader->tick_count)
        return FAIL(error, "there is no tick %u in a recording of %u", tick, reader->tick_count);
    replay->next = find_start(replay, tick);
    bool played = true;
    while (played && replay->next.tick < tick)
        played = play_tick(replay, NULL, NULL, NULL, error);
    if (!played || !play_tick(replay, replay->live_world, pose, debug, error)) {
        replay->next = (Cursor){0};
        return false;
    }
    const char *cause =
        replay->is_migrated ? "another release made it" : cause_to_retrace(replay, reader->part);
    const amble_moment ours = {.controller = reader->record.controller,
                               .time = reader->record.time,
                               .archetype = replay->archetypes[reader->record.controller],
                               .character = replay->character,
                               .input = &replay->input,
                               .exact = !cause,
                               .inexact_cause = cause ? cause : "",
                               .losses = &replay->losses,
                               .age = reader->record.time - reader->key.created_at};
    sized_write(moment, &ours, sizeof ours);
    return true;
}
