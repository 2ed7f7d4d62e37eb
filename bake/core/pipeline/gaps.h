/// Generating clips for the roles that are still empty, in the user's style: cycles by warping theirs, and
/// all else with starter clips that take on their posture and arms.
#ifndef AMBLE_CORE_PIPELINE_GAPS_H
#define AMBLE_CORE_PIPELINE_GAPS_H

#include "core/analysis/coverage.h"
#include "core/pipeline/manifest.h"
#include "core/pipeline/motion_set.h"
#include "core/starter/starter.h"

/// A gait is at least the first factor faster than the one below it, or else is made the second factor
/// faster.
#define LEAST_GAIT_STEP 1.05f
#define GAIT_STEP 1.35f

typedef struct Gaps {
    MotionSet *set;
    const Rig *rig;
    const Starter *starter;
    const Coverage *capture; ///< Motion matching is kept out of a generated clip where this has its kind.
    const Manifest *manifest;
    Log log;

    // What was added.
    int warped_count;
    int starter_count; ///< Starter clips with plain roles, then those for items, then those with no role.
    int armed_count;
    int montage_count;
    int blocked_count;
    bool is_styled;
} Gaps;

bool gaps_fill(Gaps *gaps, amble_error *error);

/// The user's forward cycle that sets a gait's speed and style, or NULL: the nearest to a person's usual
/// pace, or to that of the user's strafes if those are faster.
const RoleEntry *main_cycle(const MotionSet *set, const Rig *rig, RoleGait gait);

#endif
