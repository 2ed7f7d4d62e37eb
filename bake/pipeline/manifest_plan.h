/// A manifest's "matching" member: schemas, databases and choosers that name each other.
#ifndef AMBLE_PIPELINE_MANIFEST_PLAN_H
#define AMBLE_PIPELINE_MANIFEST_PLAN_H

#include "pack/search_plan.h"
#include "pipeline/page.h"
#include "support/json.h"

/// A table that the member lacks is the default one.
SearchPlan manifest_read_plan(Field matching);

void manifest_put_plan(Page *page, const SearchPlan *plan);

#endif
