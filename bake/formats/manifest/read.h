/// Reading a manifest from JSON. See docs/manifest.md.
#ifndef AMBLE_FORMATS_MANIFEST_READ_H
#define AMBLE_FORMATS_MANIFEST_READ_H

#include "core/pipeline/manifest.h"
#include "formats/json/reader.h"

enum {
    MAX_MANIFEST_BYTES = 16 << 20
};

/// Adds a file's sources to those that the manifest has; whatever else it says replaces what was said before.
/// Its paths become relative to the working folder.
bool manifest_read(Arena *arena, const char *path, Manifest *manifest, amble_error *error);

/// As manifest_read, from a document that is open. A fault fails the document.
void manifest_from_json(Document *document, Manifest *manifest);

#endif
