/// Choosing which of the user's clips get which roles, once each is classified.
///
/// Of several clips that fit one role, those with the plainest names get it, as variants: "Walk" and "Walk 2"
/// do, and "Walk Formal" then does not.
#ifndef AMBLE_CORE_PIPELINE_ASSIGN_H
#define AMBLE_CORE_PIPELINE_ASSIGN_H

#include "core/pipeline/motion_set.h"
#include "core/pipeline/user_clip.h"

/// Fills in the roles of each plan that leaves them open. A role that the manifest gives, or that the set has
/// already, goes to none of them. A clip that gets none has the reason in its classification.
void roles_assign(Arena *arena, UserClip *clips, int count, const MotionSet *set);

#endif
