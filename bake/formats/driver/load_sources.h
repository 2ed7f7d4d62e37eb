/// Reading the files and folders that a manifest names, and importing each into the core.
#ifndef AMBLE_FORMATS_DRIVER_LOAD_SOURCES_H
#define AMBLE_FORMATS_DRIVER_LOAD_SOURCES_H

#include "core/pipeline/sources.h"
#include "formats/common/read_options.h"

/// Fills and finishes sources that have only their arena and log. It reads one file at a time, so that only
/// the takes stay in memory.
bool sources_load(ImportedSources *sources, const Manifest *manifest, ReadOptions options,
                  amble_error *error);

#endif
