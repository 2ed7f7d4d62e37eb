// The calls of <amble/ik.h>.
#include "base/error.h"
#include "base/float_mode.h"
#include "character/character.h"
#include "modifiers/look/look.h"
#include "modifiers/reach/reach.h"

#include <amble/ik.h>

static const float LONGEST_BLEND = 60; ///< Seconds.

/// `name` is that of the host's struct.
static bool read_target(IkTarget *target, const char *name, const void *given, amble_error *error)
{
    if (sized_is_unset(given))
        return FAIL(error, "%s has no size; set its `size`", name);
    if (!vec3_is_finite(point_sub(target->position, (Point){0})))
        return FAIL(error, "%s.position must be finite", name);
    if (!(target->weight >= 0 && target->weight <= 1))
        return FAIL(error, "%s.weight is %g, but must be from 0 to 1", name, target->weight);
    if (!(target->blend_time >= 0 && target->blend_time <= LONGEST_BLEND))
        return FAIL(error, "%s.blend_time is %g, but must be from 0 to %g s", name, target->blend_time,
                    LONGEST_BLEND);
    target->weight = target->weight == 0 ? 1 : target->weight;
    return true;
}

bool amble_character_look_at(amble_character *character, const amble_look *given, amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_character_look_at(character, given, error));
    LookGoal *goal = (LookGoal *)built_in_gameplay(character, &LOOK_MODIFIER);
    if (!given) {
        NOTE_CALL(character, NULL, GAME_END_LOOK);
        *goal = (LookGoal){.target.blend_time = goal->target.blend_time, .parts = goal->parts};
        return true;
    }
    amble_look look;
    sized_read(&look, sizeof look, given);
    IkTarget target = {point_load(look.position), look.weight, look.blend_time};
    if (!read_target(&target, "amble_look", given, error))
        return false;
    if (look.parts > AMBLE_LOOK_WITH_EYES)
        return FAIL(error, "amble_look.parts is %u, which is no AMBLE_LOOK_WITH_ value",
                    (unsigned)look.parts);
    NOTE_CALL(character, NULL, GAME_LOOK, .look = look);
    *goal = (LookGoal){.target = target, .parts = look.parts};
    return true;
}

bool amble_character_reach(amble_character *character, uint32_t hand, const amble_reach *given,
                           amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_character_reach(character, hand, given, error));
    if (hand > AMBLE_HAND_RIGHT)
        return FAIL(error, "the hand is %u, which is neither AMBLE_HAND_LEFT nor AMBLE_HAND_RIGHT",
                    (unsigned)hand);
    ReachGoal *goal = (ReachGoal *)built_in_gameplay(character, &REACH_MODIFIER) + hand;
    if (!given) {
        NOTE_CALL(character, NULL, GAME_END_REACH, .index = hand);
        *goal = (ReachGoal){.target.blend_time = goal->target.blend_time, .arm_only = goal->arm_only};
        return true;
    }
    amble_reach reach;
    sized_read(&reach, sizeof reach, given);
    IkTarget target = {point_load(reach.position), reach.weight, reach.blend_time};
    if (!read_target(&target, "amble_reach", given, error))
        return false;
    const Quat rotation = quat_load(reach.rotation);
    const float length_squared = quat_dot(rotation, rotation);
    if (!isfinite(length_squared))
        return FAIL(error, "amble_reach.rotation must be a finite quaternion, or all zeros");
    NOTE_CALL(character, NULL, GAME_REACH, .index = hand, .reach = reach);
    *goal = (ReachGoal){target, length_squared > 0 ? quat_normalize(rotation) : (Quat){0},
                        .arm_only = reach.arm_only != 0};
    return true;
}

static void write_state(amble_ik_state *state, const Pursuit *pursuit, float error, bool is_given_up)
{
    const amble_ik_state ours = {.weight = pursuit_weight(pursuit), .error = error, .given_up = is_given_up};
    sized_write(state, &ours, sizeof ours);
}

bool amble_character_look_state(const amble_archetype *archetype, const amble_character *character,
                                amble_ik_state *state)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_character_look_state(archetype, character, state));
    const ModuleData data = module_data_of(archetype, character, &LOOK_MODIFIER);
    const Look *look = data.cosmetic;
    if (((const LookGoal *)data.gameplay)->target.weight == 0 || !look->is_active)
        return false;
    write_state(state, &look->head, look->error, look->is_given_up);
    return true;
}

bool amble_character_reach_state(const amble_archetype *archetype, const amble_character *character,
                                 uint32_t hand, amble_ik_state *state)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_character_reach_state(archetype, character, hand, state));
    if (hand > AMBLE_HAND_RIGHT)
        return false;
    const ModuleData data = module_data_of(archetype, character, &REACH_MODIFIER);
    const HandReach *reach = &((const Reach *)data.cosmetic)->hands[hand];
    if (((const ReachGoal *)data.gameplay)[hand].target.weight == 0 || !reach->is_active)
        return false;
    write_state(state, &reach->wrist, reach->error, reach->is_given_up);
    return true;
}
