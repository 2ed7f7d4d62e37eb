// What the controller's state must hold in a snapshot.
#include "controllers/matching/instance.h"

static void validate_search(Validator *validator, const Search *search, int database_count)
{
    VALIDATE_ANY(validator, search->facts);
    validate_index(validator, &search->interrupt, AMBLE_INTERRUPT_ALWAYS + 1);
    VALIDATE_ANY(validator, search->choice);
    validate_index(validator, &search->scope.density, DENSITY_COUNT);
    validate_index(validator, &search->scope.exclusion_count, STACK_CAPACITY + 1);
    for (int i = 0; i < MAX_EXCLUSIONS; i++)
        validate_index(validator, &search->scope.exclusions[i].clip, validator->clip_count);
    validate_index(validator, &search->continuing.database, database_count);
    validate_clip(validator, &search->continuing.clip);
    VALIDATE_ANY(validator, search->continuing.cost);
    VALIDATE_ANY(validator, search->queries_made);
}

void matching_validate(const ModuleData *module, Validator *validator, const amble_pack *pack)
{
    const MatchingInstance *instance = module->cosmetic;
    const int database_count = pack->plan.database_count;
    validate_index(validator, &instance->stack.count, STACK_CAPACITY + 1);
    for (int i = 0; i < STACK_CAPACITY; i++) {
        validate_index(validator, &instance->stack.layers[i].player.clip, validator->clip_count);
        validate_index(validator, &instance->stack.layers[i].database, database_count);
    }
    validate_search(validator, &instance->search, database_count);
    validate_flags(validator, &instance->covered, &instance->was_landing);
}
