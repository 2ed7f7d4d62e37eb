// What the controller's state must hold in a snapshot.
#include "controllers/matching/state.h"

static void audit_search(Audit *audit, const Search *search, int database_count)
{
    AUDIT_ANY(audit, search->facts);
    audit_index(audit, &search->interrupt, AMBLE_INTERRUPT_ALWAYS + 1);
    AUDIT_ANY(audit, search->choice);
    audit_index(audit, &search->scope.density, DENSITY_COUNT);
    audit_index(audit, &search->scope.exclusion_count, STACK_CAPACITY + 1);
    for (int i = 0; i < MAX_EXCLUSIONS; i++)
        audit_index(audit, &search->scope.exclusions[i].clip, audit->clip_count);
    audit_index(audit, &search->continuing.database, database_count);
    audit_clip(audit, &search->continuing.clip);
    AUDIT_ANY(audit, search->continuing.cost);
    AUDIT_ANY(audit, search->queries_made);
}

void matching_audit(Audit *audit, const void *setup, const void *bytes)
{
    const MatchingState *state = bytes;
    const int database_count = ((const Library *)setup)->pack->plan.database_count;
    audit_index(audit, &state->stack.count, STACK_CAPACITY + 1);
    for (int i = 0; i < STACK_CAPACITY; i++) {
        audit_index(audit, &state->stack.layers[i].player.clip, audit->clip_count);
        audit_index(audit, &state->stack.layers[i].database, database_count);
    }
    audit_search(audit, &state->search, database_count);
    audit_flag(audit, &state->covered);
}
