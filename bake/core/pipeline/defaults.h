/// The settings that a pack brings with it: speeds from its clips, and a capsule that fits its body.
#ifndef AMBLE_CORE_PIPELINE_DEFAULTS_H
#define AMBLE_CORE_PIPELINE_DEFAULTS_H

#include "core/analysis/coverage.h"
#include "core/pipeline/manifest.h"
#include "core/pipeline/motion_set.h"

/// Gives `resolved` those settings. Any that the manifest sets keep its value.
void defaults_find(Arena *arena, const MotionSet *set, const Rig *rig, const Coverage *capture,
                   const Manifest *manifest, Manifest *resolved);

/// The same for a pack with no clips, which has no speeds.
void defaults_find_for_body(Arena *arena, const Rig *rig, const Manifest *manifest, Manifest *resolved);

/// Sets whatever would be fitted to the body, and that a manifest leaves open, to the mover's own default.
void defaults_keep_adult_capsule(Arena *arena, Manifest *manifest);

#endif
