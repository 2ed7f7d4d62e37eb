/// Classifying one of the user's clips: finding the role that it fits. Its name is evidence, which the motion
/// checks; where the name says nothing, the motion decides.
#ifndef AMBLE_CORE_ANALYSIS_CLASSIFY_H
#define AMBLE_CORE_ANALYSIS_CLASSIFY_H

#include "core/analysis/clip_name.h"
#include "core/rig/rig.h"

typedef struct Classification {
    Role role;     ///< NO_ROLE if none fits.
    bool lands;    ///< A jump that includes its landing.
    bool gets_up;  ///< A slide that includes its exit.
    bool is_named; ///< The clip's name agrees with its motion.
    bool travels;  ///< It has root motion of its own.
    float pace;
    const char *suffix; ///< For the role's name, such as ".left_foot"; or NULL.
    const char *reason; ///< For the report: the evidence, or why there is no role.
    Role nearest;       ///< With no role, the one that a manifest would most likely give it.
} Classification;

/// Takes an analysed take. A clip that is `among_named` clips, but is not named as locomotion itself, is
/// taken to be something else unless it strides.
Classification clip_classify(Arena *arena, const Take *take, const ClipName *name, bool among_named);

/// The frames of a take, `first` to `last` inclusive, that a role plays: a jump from its take-off until it is
/// about to land, and a landing from its touch-down; and each end of a whole slide. For any other role it is
/// all of them.
void role_frames(const Take *take, Role role, int *first, int *last);

#endif
