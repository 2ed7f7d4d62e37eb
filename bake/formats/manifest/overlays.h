/// A manifest's "overlays" member. See docs/overlays.md.
#ifndef AMBLE_FORMATS_MANIFEST_OVERLAYS_H
#define AMBLE_FORMATS_MANIFEST_OVERLAYS_H

#include "core/pipeline/manifest.h"
#include "formats/json/reader.h"

/// Reads the overlays. Each replaces any that the manifest already has by that name.
void manifest_read_overlays(Field overlays, Manifest *manifest);

json_t *json_of_overlays(const Manifest *manifest);

#endif
