/// A manifest's "matching" member: schemas, databases and choosers that name each other.
#ifndef AMBLE_FORMATS_MANIFEST_PLAN_H
#define AMBLE_FORMATS_MANIFEST_PLAN_H

#include "formats/json/reader.h"
#include "pack/search_plan.h"

/// A table that the member lacks is the default one.
SearchPlan manifest_read_plan(Field matching);

json_t *json_of_plan(const SearchPlan *plan);

#endif
