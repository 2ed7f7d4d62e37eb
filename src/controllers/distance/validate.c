// What the controller's state must hold in a snapshot.
#include "controllers/distance/instance.h"

#include "base/memory.h"

static void validate_start_params(Validator *validator, const StartParams *params)
{
    validate_index(validator, &params->direction, CARDINAL_COUNT);
    validate_index(validator, &params->gait, MOVE_GAITS);
    validate_flags(validator, &params->turns, &params->braking);
}

void distance_validate(const ModuleData *module, Validator *validator, const amble_pack *pack)
{
    (void)pack;
    const DistanceInstance *instance = module->cosmetic;
    validate_index(validator, &instance->direction.from_root, CARDINAL_COUNT);
    validate_index(validator, &instance->direction.from_capsule, CARDINAL_COUNT);

    validate_machine(validator, &instance->machine, &DISTANCE_MACHINE, DISTANCE_TAKE_OFF);
    for (int state = 0; state < DISTANCE_TAKE_OFF; state++)
        validate_players(validator, &instance->tracks[state].player, 1);
    const Player *const never_empty[] = {
        &instance->tracks[DISTANCE_START].player, &instance->tracks[DISTANCE_STOP].player,
        &instance->tracks[DISTANCE_PIVOT].player, &instance->tracks[DISTANCE_APPROACH].player,
        &instance->idle_players[IDLE_TURN]};
    for (int i = 0; i < COUNT_OF(never_empty); i++)
        validate_index(validator, &never_empty[i]->clip, validator->clip_count);
    validate_sync_group(validator, &instance->steps);
    validate_start_params(validator, &instance->start);
    validate_start_params(validator, &instance->pivot);
    validate_index(validator, &instance->gait, MOVE_GAITS);
    validate_index(validator, &instance->jump_foot, SIDE_COUNT);

    validate_machine(validator, &instance->idle_machine, &IDLE_MACHINE, IDLE_STATES);
    validate_players(validator, instance->idle_players, IDLE_STATES);
    VALIDATE_ANY(validator, instance->breaks_taken);
    VALIDATE_ANY(validator, instance->was_airborne);
    validate_players(validator, instance->landing.players, COUNT_OF(instance->landing.players));
}
