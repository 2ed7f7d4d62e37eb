/// A manifest's "matching" member: schemas, databases and choosers that name each other.
#ifndef AMBLE_FORMATS_MANIFEST_PLAN_H
#define AMBLE_FORMATS_MANIFEST_PLAN_H

#include "core/pipeline/manifest.h"
#include "formats/json/reader.h"

/// A table that the member lacks is the default one. Named joints are left for the bake to find.
SearchPlan manifest_read_plan(Field matching, const Manifest *manifest);

json_t *json_of_plan(const Manifest *manifest);

#endif
