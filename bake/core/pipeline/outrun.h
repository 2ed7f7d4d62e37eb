/// Where a game's settings ask for more than its capture shows.
#ifndef AMBLE_CORE_PIPELINE_OUTRUN_H
#define AMBLE_CORE_PIPELINE_OUTRUN_H

#include "core/analysis/coverage.h"
#include "core/pipeline/manifest.h"

/// A sentence for each of the settings that outruns the capture, ended by NULL.
const char **outrun_describe(Arena *arena, const Coverage *capture, const Manifest *settings);

#endif
