// What the controller's state must hold in a snapshot.
#include "controllers/layered/instance.h"

#include "base/memory.h"

static void validate_striding(Validator *validator, const Striding *striding)
{
    validate_machine(validator, &striding->hips.machine, &HIPS_MACHINE, HIPS_COUNT);
    validate_index(validator, &striding->hips.direction, CARDINAL_COUNT);
    validate_flag(validator, &striding->hips.feet_crossing);
    validate_sync_group(validator, &striding->steps);
    validate_sync_group(validator, &striding->rewound);
    for (int gait = 0; gait < MOVE_GAITS; gait++)
        validate_players(validator, striding->players[gait], CYCLE_COUNT);
}

static void validate_standing(Validator *validator, const Standing *standing)
{
    validate_players(validator, standing->idles, COUNT_OF(standing->idles));
    validate_players(validator, &standing->turn, 1);
    validate_players(validator, &standing->stance, 1);
    validate_index(validator, &standing->stop_foot, SIDE_COUNT);
}

static void validate_flight(Validator *validator, const Flight *flight)
{
    validate_players(validator, flight->jumps, JUMP_PACES);
    validate_players(validator, &flight->loop, 1);
    validate_players(validator, &flight->fall, 1);
    validate_players(validator, &flight->flail, 1);
    validate_index(validator, &flight->foot, SIDE_COUNT);
    validate_players(validator, flight->landing.players, COUNT_OF(flight->landing.players));
}

void layered_validate(const ModuleData *module, Validator *validator, const amble_pack *pack)
{
    (void)pack;
    const LayeredInstance *instance = module->cosmetic;
    VALIDATE_ANY(validator, ((const LayeredCapsule *)module->gameplay)->was_free_in_air);
    validate_machine(validator, &instance->machine, &LAYERED_MACHINE, LAYERED_STATES);
    validate_striding(validator, &instance->striding);
    validate_standing(validator, &instance->standing);
    validate_flight(validator, &instance->flight);
}
