#include "scenario/commands.h"

#include "base/spelling.h"
#include "pack/pack.h"

extern const CommandKey MOVE_KEY, GO_TO_KEY, INTERACT_KEY, SPEED_SCALE_KEY, LAUNCH_KEY, MONTAGE_KEY,
    POWER_KEY, HIT_KEY, LOOK_AT_KEY, REACH_KEY;

/// An entry's commands run in this order.
static const CommandKey *const COMMAND_KEYS[] = {
    &MOVE_KEY,  &GO_TO_KEY, &INTERACT_KEY, &SPEED_SCALE_KEY, &MONTAGE_KEY, &LAUNCH_KEY,
    &POWER_KEY, &HIT_KEY,   &LOOK_AT_KEY,  &REACH_KEY,       NULL,
};

const char *const *with_command_keys(Arena *arena, const char *const *keys)
{
    const char **all = NULL;
    int count = 0;
    for (; *keys; keys++)
        *ARENA_PUSH(arena, all, count) = *keys;
    for (const CommandKey *const *key = COMMAND_KEYS; *key; key++)
        *ARENA_PUSH(arena, all, count) = (*key)->key;
    *ARENA_PUSH(arena, all, count) = NULL;
    return all;
}

const ScenarioCommand *commands_read(Field entry)
{
    Arena *arena = entry.document->arena;
    ScenarioCommand *commands = NULL;
    int count = 0;
    for (const CommandKey *const *key = COMMAND_KEYS; *key; key++) {
        const Field field = field_get(entry, (*key)->key);
        if (field_exists(field))
            *ARENA_PUSH(arena, commands, count) = (ScenarioCommand){*key, (*key)->read(field)};
    }
    *ARENA_PUSH(arena, commands, count) = (ScenarioCommand){0};
    return commands;
}

bool commands_run(const ScenarioCommand *commands, const CommandTarget *target, amble_error *error)
{
    for (const ScenarioCommand *command = commands; command && command->key; command++)
        if (!command->key->run(target, command->arguments, error))
            return false;
    return true;
}

float read_angle(Field field, float fallback, double limit)
{
    return field_exists(field) ? (float)field_number(field, 0, -limit, limit) * DEGREES : fallback;
}

float read_blend_time(Field field)
{
    const float seconds = (float)field_number(field, 0, 0, 60);
    return field_exists(field) && seconds == 0 ? -1 : seconds;
}

bool find_named_clip(const amble_pack *pack, const char *name, uint32_t *clip, amble_error *error)
{
    const int32_t found = amble_pack_find_clip(pack, name);
    if (found >= 0) {
        *clip = (uint32_t)found;
        return true;
    }
    Spelling spelling = {.given = name};
    for (int index = 0; index < pack->clip_count; index++)
        spelling_offer(&spelling, pack_text(pack, pack->clips[index].name));
    return FAIL(error, "the pack has no clip \"%.80s\"; did you mean \"%s\"?", name, spelling.nearest);
}
