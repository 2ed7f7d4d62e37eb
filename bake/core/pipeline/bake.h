/// The second half of a bake: from a manifest and its imported sources to a pack's bytes. The same input
/// always gives the same bytes.
#ifndef AMBLE_CORE_PIPELINE_BAKE_H
#define AMBLE_CORE_PIPELINE_BAKE_H

#include "core/pipeline/report.h"

typedef struct Baked {
    Bytes pack;
    Manifest
        resolved; ///< The manifest with everything that was worked out filled in. It bakes the same pack.
    ClipOutcome *outcomes; ///< One for each of the user's clips.
    int outcome_count;
} Baked;

/// Bakes finished sources, which the caller frees afterward. Progress, notes and a summary of what the motion
/// covers go to the log.
bool bake(Arena *arena, const Manifest *manifest, ImportedSources *sources, Log log, Baked *baked,
          amble_error *error);

#endif
