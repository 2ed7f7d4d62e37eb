/// Changing a manifest's file, and keeping all else that it says.
#ifndef AMBLE_FORMATS_MANIFEST_UPDATE_H
#define AMBLE_FORMATS_MANIFEST_UPDATE_H

#include "core/pipeline/manifest.h"
#include "formats/io/output.h"

#include <jansson.h>

/// Gives the JSON of the manifest that an output would replace, and adds what it says to `manifest`. The JSON
/// is NULL if there is no such file, or if it is empty.
bool manifest_reopen(Arena *arena, const char *path, json_t **root, Manifest *manifest, amble_error *error);

/// Writes the JSON to the file, and releases it.
bool manifest_save(const char *path, json_t *root, amble_error *error);

/// Any manifest, since saving settings loses nothing of it.
extern const FileKind SETTINGS_FILE;

/// Puts the settings of `changes` into a manifest, which may be a new file. Those of `resets` only replace
/// values that it has, and one that is NaN removes its value.
bool manifest_save_settings(const char *path, const Manifest *changes, const Manifest *resets,
                            amble_error *error);

#endif
