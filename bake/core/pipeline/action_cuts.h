/// The traversals and the roll that are cut out of capture, and the report on those that are not.
#ifndef AMBLE_CORE_PIPELINE_ACTION_CUTS_H
#define AMBLE_CORE_PIPELINE_ACTION_CUTS_H

#include "core/pipeline/motion_set.h"
#include "core/pipeline/user_clip.h"
#include "core/support/log.h"

typedef struct ActionCut {
    FoundAction action;
    const ClipPlan *plan;
    float from; ///< Seconds in the plan's animation.
    float to;
    Take take;          ///< If the action has a role: its frames, ready to pack.
    const char *holder; ///< The clip that has the role instead, or NULL.
} ActionCut;

/// Set the arena, and it is ready for use.
typedef struct ActionCuts {
    Arena *arena;
    ActionCut *list;
    int count;
} ActionCuts;

/// Cuts a clip's actions out of its analysed take.
void action_cuts_gather(ActionCuts *cuts, const UserClip *clip, const Take *take);

/// Gives each role that no clip has yet to its best cut, and with `mirror` the other foot's to its image.
bool action_cuts_add(ActionCuts *cuts, MotionSet *set, bool mirror, amble_error *error);

void action_cuts_report(const ActionCuts *cuts, Log log);

#endif
