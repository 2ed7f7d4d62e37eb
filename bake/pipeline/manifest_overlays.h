/// A manifest's "overlays" member. See docs/overlays.md.
#ifndef AMBLE_PIPELINE_MANIFEST_OVERLAYS_H
#define AMBLE_PIPELINE_MANIFEST_OVERLAYS_H

#include "pipeline/manifest.h"
#include "support/json.h"

/// Each replaces any that the manifest already has by that name.
void manifest_read_overlays(Field overlays, Manifest *manifest);

json_t *json_of_overlays(const Manifest *manifest);

#endif
