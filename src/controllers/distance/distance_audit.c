// What the controller's state must hold in a snapshot.
#include "controllers/distance/state.h"

#include "base/memory.h"

static void audit_outset(Audit *audit, const Outset *outset)
{
    audit_index(audit, &outset->direction, CARDINAL_COUNT);
    audit_index(audit, &outset->tread, TREAD_COUNT);
    audit_flags(audit, &outset->turns, &outset->braking);
}

void distance_audit(Audit *audit, const void *setup, const void *bytes)
{
    (void)setup;
    const DistanceState *state = bytes;
    const Facts *facts = &state->facts;
    audit_index(audit, &facts->direction, CARDINAL_COUNT);
    audit_index(audit, &facts->capsule_direction, CARDINAL_COUNT);
    AUDIT_ANY(audit, facts->facing);
    audit_index(audit, &facts->item, MAX_ITEMS);
    audit_flags(audit, &facts->known, &facts->item_changed);

    audit_machine(audit, &state->machine, &STAGE_CHART, STAGE_TAKE_OFF);
    for (int stage = 0; stage < STAGE_TAKE_OFF; stage++)
        audit_players(audit, &state->tracks[stage].player, 1);
    const Player *const never_empty[] = {
        &state->tracks[STAGE_START].player, &state->tracks[STAGE_STOP].player,
        &state->tracks[STAGE_PIVOT].player, &state->tracks[STAGE_APPROACH].player, &state->rests[REST_TURN]};
    for (int i = 0; i < COUNT_OF(never_empty); i++)
        audit_index(audit, &never_empty[i]->clip, audit->clip_count);
    audit_sync_group(audit, &state->steps);
    audit_outset(audit, &state->start);
    audit_outset(audit, &state->pivot);
    audit_index(audit, &state->tread, TREAD_COUNT);
    audit_index(audit, &state->jump_foot, SIDE_COUNT);

    audit_machine(audit, &state->rest, &REST_CHART, REST_COUNT);
    audit_players(audit, state->rests, REST_COUNT);
    AUDIT_ANY(audit, state->breaks_taken);
    audit_machine(audit, &state->landing, &LANDING_CHART, LANDING_COUNT);
    audit_players(audit, &state->recovery, 1);
}
