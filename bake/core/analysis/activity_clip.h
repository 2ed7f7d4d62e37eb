/// Clips of swimming, climbing a ladder, sliding and sitting: which role one fits, and the root that it
/// needs.
#ifndef AMBLE_CORE_ANALYSIS_ACTIVITY_CLIP_H
#define AMBLE_CORE_ANALYSIS_ACTIVITY_CLIP_H

#include "core/analysis/clip_name.h"
#include "core/rig/rig.h"

/// What becomes of a clip: it takes the role, or else the report suggests it.
typedef struct ActivityVerdict {
    RoleKind kind; ///< ROLE_KINDS if its name says no such activity.
    bool takes_role;
    const char *reason;
    bool gets_up; ///< A slide that includes its exit.
} ActivityVerdict;

/// Takes an analysed take.
ActivityVerdict activity_judge(const Take *take, const ClipName *name);

/// The frames of a slide that slide.enter or slide.exit plays. Of a take that goes down and comes up again,
/// each is one part. Of any other it is the whole.
void slide_frames(const Take *take, RoleKind kind, int *first, int *last);

/// Puts the root WATER_LINE below the shoulders' mean height, whatever the file took its origin to be.
void take_float_root(Arena *arena, Take *take);

/// Makes a loop that climbs on the spot rise, so that whichever foot bears the weight stays on its rung.
/// Returns false if it rises already.
bool take_add_climb(Take *take);

#endif
