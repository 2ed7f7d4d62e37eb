// Retracing: playing a record of another release, pack or list of modules.
#include "replay/replay.h"

#include "character/teleport.h"
#include "replay/game_calls.h"
#include "replay/module_events.h"
#include "save/gameplay.h"

/// A setting that is gone, or whose value is now out of range, is passed over.
static void take_settings(const Reader *reader, amble_archetype *archetype)
{
    const char *name = reader->part->setting_names;
    for (uint32_t i = 0; i < reader->part->header.setting_count; i++, name += strlen(name) + 1)
        amble_archetype_set(archetype, name, reader->settings[i], NULL);
}

static Transfer *find_transfer(amble_replay *replay, amble_error *error)
{
    const Reader *reader = &replay->reader;
    const amble_allocator *allocator = &replay->file_memory.allocator;
    for (int i = 0; i < CONTROLLER_COUNT && replay->transferred != reader->part; i++) {
        memory_release(allocator, replay->transfers[i]);
        replay->transfers[i] = NULL;
    }
    replay->transferred = reader->part;
    Transfer **transfer = &replay->transfers[reader->record.controller];
    if (!*transfer)
        *transfer = transfer_create(reader->part->schema, replay->archetypes[reader->record.controller],
                                    allocator, error);
    return *transfer;
}

static void start_character(const amble_archetype *archetype, amble_character *character,
                            const Gameplay *given, uint32_t seed)
{
    memset(&character->cosmetic, 0, character_state_size(archetype));
    amble_character_set_seed(character, seed);
    gameplay_copy(archetype, character, given);
    character_restart_cosmetic(archetype, character);
}

/// Takes the pose, and what the feet stand on, to where a rollback has put the capsule.
static void carry_pose(const amble_archetype *archetype, amble_character *character, const Mover *to)
{
    const Mover *from = &character->gameplay.mover;
    modules_catch_up(archetype, character);
    cosmetic_teleport(archetype, character,
                      &(Teleport){from->position, to->position, to->yaw - from->yaw, true});
}

/// The calls are made for what they do to the pose, as a hit does. `given` is the state that they led to.
static void make_calls(const Reader *reader, const amble_context *context, amble_character *character,
                       const Gameplay *given)
{
    const amble_archetype *archetype = context->archetype;
    JournalEntry entry;
    for (const uint8_t *next = reader->calls; reader_call(reader, &next, archetype->rig.pack, &entry);) {
        const GameCallNumber number = entry.call.number;
        if (given && number == GAME_CREATE) {
            start_character(archetype, character, given, reader->key.seed);
        } else if (given && number == GAME_LOAD) {
            gameplay_copy(archetype, character, given);
            character_restart_cosmetic(archetype, character);
        } else if (given && number == GAME_RESTORE) {
            carry_pose(archetype, character, &given->mover);
        } else if (given && number == GAME_RESTORE_GAMEPLAY) {
            gameplay_take(archetype, character, given, entry.call.index);
        } else {
            game_call_make(&entry, context, character);
        }
    }
    amble_character_set_detail(character, reader->record.detail);
    if (given)
        gameplay_copy(archetype, character, given);
}

bool retrace_record(amble_replay *replay, const amble_context *context, bool is_switch,
                    const amble_pose *pose, amble_error *error)
{
    const Reader *reader = &replay->reader;
    const Record *record = &reader->record;
    const bool has_state = record->flags & RECORD_HAS_STATE;
    amble_character *character = replay->character;
    amble_character *spare = replay->spare;
    Transfer *transfer = find_transfer(replay, error);
    if (!transfer || (has_state && !transfer_apply(transfer, reader->given, spare, &replay->losses, error)))
        return false;
    if (is_switch || (record->flags & RECORD_HAS_SETTINGS))
        take_settings(reader, replay->archetypes[record->controller]);
    if (replay->next.starts_at_key)
        start_character(context->archetype, character, &spare->gameplay, reader->key.seed);
    else if (is_switch)
        character_change_controller(context->archetype, character);
    make_calls(reader, context, character, has_state ? &spare->gameplay : NULL);

    if (record->kind < CALL_ANIMATE) {
        if (!transfer_apply(transfer, reader->values, spare, &replay->losses, error))
            return false;
        modules_catch_up(context->archetype, character);
        const amble_context safe = context_read(context, &character->gameplay.bad_inputs);
        pass_retrace(&safe, character, &spare->gameplay);
        replay->input.overlay = character->gameplay.intent.overlay;
    }
    module_events_give(context->archetype, character, reader->events,
                       (size_t)((const char *)reader->answers.bytes - reader->events));
    replay->reader.answers.is_at_ledge =
        character->gameplay.action.is_active && character->gameplay.action.is_anchored;
    if (record->kind == CALL_TICK || record->kind == CALL_ANIMATE)
        amble_animate(context, character);
    if (record->kind == CALL_TICK || record->kind == CALL_EVALUATE)
        amble_evaluate(context, character, pose);
    return true;
}
