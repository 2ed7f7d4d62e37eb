/// Writing a manifest as JSON. See docs/manifest.md.
#ifndef AMBLE_FORMATS_MANIFEST_WRITE_H
#define AMBLE_FORMATS_MANIFEST_WRITE_H

#include "core/pipeline/manifest.h"

#include <jansson.h>

/// A manifest's JSON, as a file at that path would hold it: with paths relative to the folder that it really
/// is in, or absolute if it is a stream.
json_t *manifest_to_json(const Manifest *manifest, const char *path);

#endif
