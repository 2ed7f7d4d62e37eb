// The scenario key "montage".
#include "scenario/scenario.h"

#include <amble/montage.h>

typedef struct NamedMontage {
    const char *clip;
    amble_montage montage; ///< All but its clip.
} NamedMontage;

uint32_t read_ending(Field field)
{
    return (uint32_t)(field_choice(field, -1, KEYS("blend_out", "hold", "loop")) + 1);
}

static const void *read_montage(Field field)
{
    field_check_keys(field, KEYS("clip", "root_motion", "slot", "mask", "section", "ending", "rate",
                                 "start_time", "blend_in", "blend_out"));
    NamedMontage *named = ARENA_ARRAY(field.document->arena, NamedMontage, 1);
    named->clip = field_text(field_require(field_get(field, "clip")), NULL);
    amble_montage *montage = &named->montage;
    montage->size = sizeof *montage;
    montage->root_motion = field_bool(field_get(field, "root_motion"), false);
    montage->slot =
        (uint32_t)field_choice(field_get(field, "slot"), 0,
                               KEYS("full_body", "upper_body", "layer_0", "layer_1", "layer_2", "layer_3"));
    montage->mask = field_text(field_get(field, "mask"), NULL);
    montage->section = field_text(field_get(field, "section"), NULL);
    montage->ending = read_ending(field_get(field, "ending"));
    montage->rate = (float)field_number(field_get(field, "rate"), 1, 0.01, 100);
    montage->start_time = (float)field_number(field_get(field, "start_time"), 0, 0, MAX_DURATION);
    montage->blend_in = read_blend_time(field_get(field, "blend_in"));
    montage->blend_out = read_blend_time(field_get(field, "blend_out"));
    return named;
}

static bool play_montage(const CommandTarget *target, const void *arguments, amble_error *error)
{
    const NamedMontage *named = arguments;
    amble_montage montage = named->montage;
    return find_named_clip(target->pack, named->clip, &montage.clip, error) &&
           amble_montage_play(target->context->archetype, target->character, &montage, error);
}

const CommandKey MONTAGE_KEY = {"montage", read_montage, play_montage};
