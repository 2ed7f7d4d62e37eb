/// The schemas, databases and choosers that a pack gets unless its manifest gives others.
#ifndef AMBLE_PIPELINE_DEFAULT_PLAN_H
#define AMBLE_PIPELINE_DEFAULT_PLAN_H

#include "pack/role.h"
#include "pack/search_plan.h"
#include "support/arena.h"

/// Takes the pace of the user's own forward cycle for each gait, in a typical adult's m/s, or 0 for none.
SearchPlan search_plan_for_paces(Arena *arena, const float paces[GAIT_COUNT]);

/// The plan for a pack with no cycles of the user's.
SearchPlan default_search_plan(Arena *arena);

#endif
