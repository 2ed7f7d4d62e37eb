// The scenario key "interact".
#include "scenario/scenario.h"

#include <amble/interaction.h>

typedef struct NamedInteraction {
    const char *names[AMBLE_INTERACTION_MAX_CLIPS];
    amble_interaction_clip clips[AMBLE_INTERACTION_MAX_CLIPS]; ///< All but their indices.
    amble_interaction interaction;
} NamedInteraction;

static void read_clips(Field list, NamedInteraction *named)
{
    const int count = field_count(list);
    if (count == 0 || count > AMBLE_INTERACTION_MAX_CLIPS)
        field_fail(list, "holds %d clips, but must hold from 1 to %d", count, AMBLE_INTERACTION_MAX_CLIPS);
    for (int i = 0; i < count && !list.document->failed; i++) {
        const Field field = field_at(list, i);
        field_check_keys(field, KEYS("clip", "offset", "yaw"));
        named->names[i] = field_text(field_require(field_get(field, "clip")), "");
        field_floats(field_get(field, "offset"), named->clips[i].offset, 3, MAX_COORDINATE);
        named->clips[i].yaw = read_angle(field_get(field, "yaw"), 0, MAX_DEGREES);
        named->interaction.clip_count++;
    }
}

static const void *read_interaction(Field field)
{
    field_check_keys(field, KEYS("clips", "position", "yaw", "window", "path", "rate", "ending"));
    NamedInteraction *named = ARENA_ARRAY(field.document->arena, NamedInteraction, 1);
    amble_interaction *interaction = &named->interaction;
    interaction->size = sizeof *interaction;
    read_clips(field_require(field_get(field, "clips")), named);
    field_doubles(field_require(field_get(field, "position")), interaction->position, 3, MAX_COORDINATE);
    interaction->yaw = read_angle(field_get(field, "yaw"), 0, MAX_DEGREES);
    interaction->window = field_text(field_get(field, "window"), NULL);
    if (field_exists(field_get(field, "path")))
        interaction->approach = read_path(field_get(field, "path"), interaction->position[1]);
    interaction->rate = (float)field_number(field_get(field, "rate"), 1, 0.01, 100);
    interaction->ending = read_ending(field_get(field, "ending"));
    return named;
}

static bool interact(const CommandTarget *target, const void *arguments, amble_error *error)
{
    NamedInteraction named = *(const NamedInteraction *)arguments;
    named.interaction.clips = named.clips;
    for (uint32_t i = 0; i < named.interaction.clip_count; i++)
        if (!find_named_clip(target->pack, named.names[i], &named.clips[i].clip, error))
            return false;
    return amble_character_interact(target->context, target->character, &named.interaction, error);
}

const CommandKey INTERACT_KEY = {"interact", read_interaction, interact};
