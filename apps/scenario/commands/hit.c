// The scenario key "hit".
#include "scenario/commands.h"

#include <amble/hit.h>

#include <float.h>

static const void *read_hit(Field field)
{
    field_check_keys(field, KEYS("bone", "impulse", "point"));
    amble_impulse *impulse = ARENA_ARRAY(field.document->arena, amble_impulse, 1);
    impulse->size = sizeof *impulse;
    impulse->bone = field_text(field_require(field_get(field, "bone")), NULL);
    field_floats(field_require(field_get(field, "impulse")), impulse->impulse, 3, FLT_MAX);
    impulse->has_point = field_exists(field_get(field, "point"));
    field_doubles(field_get(field, "point"), impulse->point, 3, MAX_COORDINATE);
    return impulse;
}

static bool strike(const CommandTarget *target, const void *impulse, amble_error *error)
{
    return amble_character_hit(target->context->archetype, target->character, impulse, error);
}

const CommandKey HIT_KEY = {"hit", read_hit, strike};
