// The scenario keys "look_at" and "reach".
#include "scenario/commands.h"

#include <amble/ik.h>

/// Both hands' reaches. One with no size lets go.
typedef struct Reaches {
    amble_reach hands[AMBLE_HAND_RIGHT + 1];
} Reaches;

static void read_blend(Field field, double position[3], float *weight, float *blend_time)
{
    field_doubles(field_require(field_get(field, "position")), position, 3, MAX_COORDINATE);
    *weight = (float)field_number(field_get(field, "weight"), 1, 0.001, 1);
    *blend_time = (float)field_number(field_get(field, "blend_time"), 0, 0.001, 60);
}

static const void *read_look(Field field)
{
    if (json_is_null(field.value))
        return NULL;
    amble_look *look = ARENA_ARRAY(field.document->arena, amble_look, 1);
    look->size = sizeof *look;
    if (!json_is_object(field.value)) {
        field_doubles(field, look->position, 3, MAX_COORDINATE);
        return look;
    }
    field_check_keys(field, KEYS("position", "weight", "blend_time", "with"));
    read_blend(field, look->position, &look->weight, &look->blend_time);
    look->parts = (uint32_t)field_choice(field_get(field, "with"), 0, KEYS("spine", "head", "eyes"));
    return look;
}

static bool look_at(const CommandTarget *target, const void *look, amble_error *error)
{
    return amble_character_look_at(target->character, look, error);
}

static void read_hand(Field field, Reaches *reaches)
{
    field_check_keys(field, KEYS("hand", "position", "rotation", "weight", "blend_time", "arm_only"));
    const Field hand = field_require(field_get(field, "hand"));
    amble_reach *reach = &reaches->hands[field_choice(hand, 0, KEYS("left", "right")) == AMBLE_HAND_RIGHT];
    if (reach->size != 0)
        field_fail(hand, "that hand has a target already");
    reach->size = sizeof *reach;
    read_blend(field, reach->position, &reach->weight, &reach->blend_time);
    field_floats(field_get(field, "rotation"), reach->rotation, 4, 1);
    reach->arm_only = field_bool(field_get(field, "arm_only"), false);
}

static const void *read_reach(Field field)
{
    Reaches *reaches = ARENA_ARRAY(field.document->arena, Reaches, 1);
    if (json_is_array(field.value)) {
        for (int i = 0; i < field_count(field); i++)
            read_hand(field_at(field, i), reaches);
    } else if (!json_is_null(field.value)) {
        read_hand(field, reaches);
    }
    return reaches;
}

static bool reach(const CommandTarget *target, const void *arguments, amble_error *error)
{
    for (uint32_t hand = AMBLE_HAND_LEFT; hand <= AMBLE_HAND_RIGHT; hand++) {
        const amble_reach *given = &((const Reaches *)arguments)->hands[hand];
        if (!amble_character_reach(target->character, hand, given->size ? given : NULL, error))
            return false;
    }
    return true;
}

const CommandKey LOOK_AT_KEY = {"look_at", read_look, look_at};
const CommandKey REACH_KEY = {"reach", read_reach, reach};
