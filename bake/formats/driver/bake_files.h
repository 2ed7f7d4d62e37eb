/// The whole bake, from the files that a manifest names to a pack's bytes.
#ifndef AMBLE_FORMATS_DRIVER_BAKE_FILES_H
#define AMBLE_FORMATS_DRIVER_BAKE_FILES_H

#include "core/pipeline/bake.h"
#include "core/support/log.h"
#include "formats/common/read_options.h"

/// Loads the manifest's character and sources, and passes them to the core's `bake`.
bool bake_files(Arena *arena, const Manifest *manifest, ReadOptions options, Log log, Baked *baked,
                amble_error *error);

#endif
