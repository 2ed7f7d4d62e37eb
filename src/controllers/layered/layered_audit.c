// What the controller's state must hold in a snapshot.
#include "controllers/layered/state.h"

#include "base/memory.h"

static void audit_striding(Audit *audit, const Striding *striding)
{
    audit_machine(audit, &striding->hips.machine, &HIPS_CHART, HIPS_COUNT);
    audit_index(audit, &striding->hips.direction, CARDINAL_COUNT);
    audit_flag(audit, &striding->hips.feet_crossing);
    audit_sync_group(audit, &striding->steps);
    audit_sync_group(audit, &striding->rewound);
    for (int tread = 0; tread < TREAD_COUNT; tread++)
        audit_players(audit, striding->players[tread], CYCLE_COUNT);
}

static void audit_standing(Audit *audit, const Standing *standing)
{
    audit_players(audit, standing->idles, COUNT_OF(standing->idles));
    audit_players(audit, &standing->turn, 1);
    audit_players(audit, &standing->stance, 1);
    audit_index(audit, &standing->stop_foot, SIDE_COUNT);
}

static void audit_flight(Audit *audit, const Flight *flight)
{
    audit_players(audit, flight->jumps, JUMP_PACES);
    audit_players(audit, &flight->loop, 1);
    audit_players(audit, &flight->fall, 1);
    audit_players(audit, &flight->flail, 1);
    audit_index(audit, &flight->foot, SIDE_COUNT);
    audit_players(audit, flight->landings, COUNT_OF(flight->landings));
}

void layered_audit(Audit *audit, const void *setup, const void *bytes)
{
    (void)setup;
    const LayeredState *state = bytes;
    audit_index(audit, &state->essentials.gait, TREAD_COUNT);
    audit_index(audit, &state->essentials.item, MAX_ITEMS);
    audit_flags(audit, &state->essentials.known, &state->essentials.stance_changed);
    audit_machine(audit, &state->machine, &ACTIVITY_CHART, ACTIVITY_COUNT);
    audit_striding(audit, &state->striding);
    audit_standing(audit, &state->standing);
    audit_flight(audit, &state->flight);
}
