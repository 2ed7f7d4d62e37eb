/// The members of a manifest that serve montages: "masks", "sockets", and a clip's "additive". See
/// docs/montages.md.
#ifndef AMBLE_BAKE_FORMATS_MANIFEST_MONTAGES_H
#define AMBLE_BAKE_FORMATS_MANIFEST_MONTAGES_H

#include "core/pipeline/manifest.h"
#include "formats/json/reader.h"

/// These two add to what the manifest has. An entry replaces any of the same name.
void manifest_read_masks(Field masks, Manifest *manifest);
void manifest_read_sockets(Field sockets, Manifest *manifest);

TakeReference manifest_read_additive(Field additive);

json_t *json_of_masks(const Manifest *manifest);
json_t *json_of_sockets(const Manifest *manifest);

/// NULL if the clip is not additive.
json_t *json_of_additive(TakeReference reference);

#endif
