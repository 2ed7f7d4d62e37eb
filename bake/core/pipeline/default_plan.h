/// The schemas, databases and choosers that a pack gets unless its manifest gives others.
#ifndef AMBLE_CORE_PIPELINE_DEFAULT_PLAN_H
#define AMBLE_CORE_PIPELINE_DEFAULT_PLAN_H

#include "core/support/arena.h"
#include "pack/role.h"
#include "pack/search_plan.h"

enum {
    MAX_OWN_PACES = 5 ///< For each gait. The choosers have room for no more.
};

/// The paces of the user's own forward cycles, in a typical adult's m/s, or 0 for none.
typedef struct OwnPaces {
    float gaits[GAIT_COUNT][MAX_OWN_PACES]; ///< The cycle that sets the gait's speed comes first.
} OwnPaces;

SearchPlan search_plan_for_paces(Arena *arena, const OwnPaces *own);

/// The plan for a pack with no cycles of the user's.
SearchPlan default_search_plan(Arena *arena);

#endif
