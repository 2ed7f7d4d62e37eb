// The public calls of motion matching's debugger.
#include "character/character.h"

#include "base/float_mode.h"
#include "base/memory.h"
#include "controllers/matching/explain.h"

/// Both pointers are NULL for another controller.
static ModuleData matching_data(const amble_archetype *archetype, const amble_character *character)
{
    return archetype->controller->number == AMBLE_CONTROLLER_MATCHING ? controller_data(archetype, character)
                                                                      : (ModuleData){0};
}

bool amble_character_search(const amble_archetype *archetype, const amble_character *character,
                            amble_search *search)
{
    const ModuleData data = matching_data(archetype, character);
    amble_search ours;
    if (!data.cosmetic || !matching_describe(data.cosmetic, &ours))
        return false;
    sized_write(search, &ours, sizeof ours);
    return true;
}

bool amble_character_search_row(const amble_archetype *archetype, const amble_character *character,
                                uint32_t index, amble_search_row *row)
{
    const ModuleData data = matching_data(archetype, character);
    amble_search_row ours;
    if (!data.cosmetic || !matching_describe_row(data.setup, data.cosmetic, index, &ours))
        return false;
    sized_write(row, &ours, sizeof ours);
    return true;
}

bool amble_character_candidate(const amble_archetype *archetype, const amble_character *character,
                               amble_scratch *scratch, uint32_t index, amble_candidate *candidate)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_character_candidate(archetype, character, scratch, index, candidate));
    const ModuleData data = matching_data(archetype, character);
    amble_candidate ours;
    if (!data.cosmetic || !matching_describe_candidate(data.setup, data.cosmetic, &archetype->rig,
                                                       scratch->poses, index, &ours))
        return false;
    sized_write(candidate, &ours, sizeof ours);
    return true;
}
