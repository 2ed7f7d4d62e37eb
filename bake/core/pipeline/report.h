/// Telling the user what became of each of their clips.
#ifndef AMBLE_CORE_PIPELINE_REPORT_H
#define AMBLE_CORE_PIPELINE_REPORT_H

#include "core/pipeline/gaps.h"
#include "core/pipeline/user_clip.h"

typedef struct ClipOutcome {
    int clip; ///< The clip's index in the pack.
    const char *file;
    const char *use;    ///< Its roles, "motion matching", "overlay pose" or "unused".
    const char *reason; ///< The evidence for that, or why it has no role.
    const char *fix;    ///< For one that is unused, the manifest's line that would use it; else NULL.
} ClipOutcome;

/// A clip's "animation", as a manifest writes it.
const char *manifest_animation(Arena *arena, const ClipPlan *plan);

ClipOutcome clip_outcome(Arena *arena, const UserClip *clip, const MotionSet *set);

/// Logs a line or two for each clip, then what was cut from long takes and what fills the gaps.
void report_clips(Arena *arena, const ClipOutcome *outcomes, int count, const Gaps *gaps, Log log);

#endif
