// The scenario key "power", for the powered ragdoll.
#include "scenario/commands.h"

#include <amble/ragdoll.h>

static const void *read_power(Field field)
{
    field_check_keys(field, KEYS("parts", "weight", "strength", "blend_time", "recovery_time"));
    amble_ragdoll_power *power = ARENA_ARRAY(field.document->arena, amble_ragdoll_power, 1);
    power->size = sizeof *power;
    power->parts = field_bits(field_get(field, "parts"), KEYS("pelvis", "left_leg", "right_leg", "spine",
                                                              "head", "left_arm", "right_arm"));
    if (power->parts == 0 && field_exists(field_get(field, "parts")))
        field_fail(field_get(field, "parts"), "name at least one part, or leave the key out for all of them");
    power->weight = (float)field_number(field_get(field, "weight"), 1, 0, 1);
    power->strength = (float)field_number(field_get(field, "strength"), 1, 0, 1);
    power->blend_time = read_blend_time(field_get(field, "blend_time"));
    power->recovery_time = (float)field_number(field_get(field, "recovery_time"), 0, 0, 60);
    return power;
}

static bool set_power(const CommandTarget *target, const void *power, amble_error *error)
{
    return amble_ragdoll_set_power(target->context->archetype, target->character, power, error);
}

const CommandKey POWER_KEY = {"power", read_power, set_power};
