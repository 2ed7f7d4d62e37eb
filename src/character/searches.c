// The public face of motion matching's debugger.
#include "character/character.h"

#include "base/float_mode.h"
#include "base/memory.h"

static const void *matching_state(const amble_archetype *archetype, const amble_character *character)
{
    return archetype->controller == &MATCHING_CONTROLLER
               ? character_controller_state((amble_character *)character)
               : NULL;
}

bool amble_character_search(const amble_archetype *archetype, const amble_character *character,
                            amble_search *search)
{
    const void *state = matching_state(archetype, character);
    amble_search ours;
    if (!state || !matching_describe(state, &ours))
        return false;
    sized_write(search, &ours, sizeof ours);
    return true;
}

bool amble_character_search_row(const amble_archetype *archetype, const amble_character *character,
                                uint32_t index, amble_search_row *row)
{
    const void *state = matching_state(archetype, character);
    amble_search_row ours;
    if (!state || !matching_describe_row(archetype->setup, state, index, &ours))
        return false;
    sized_write(row, &ours, sizeof ours);
    return true;
}

bool amble_character_candidate(const amble_archetype *archetype, const amble_character *character,
                               amble_scratch *scratch, uint32_t index, amble_candidate *candidate)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_character_candidate(archetype, character, scratch, index, candidate));
    const void *state = matching_state(archetype, character);
    amble_candidate ours;
    if (!state ||
        !matching_describe_candidate(archetype->setup, state, &archetype->rig, scratch->poses, index, &ours))
        return false;
    sized_write(candidate, &ours, sizeof ours);
    return true;
}
