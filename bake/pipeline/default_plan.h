/// The schemas, databases and choosers that a pack gets unless its manifest gives others.
#ifndef AMBLE_PIPELINE_DEFAULT_PLAN_H
#define AMBLE_PIPELINE_DEFAULT_PLAN_H

#include "pack/search_plan.h"

SearchPlan default_search_plan(void);

#endif
