/// The ragdoll's move pass: its states and the capsule's motion, from going limp to standing again.
#ifndef AMBLE_ACTIONS_RAGDOLL_CAPSULE_H
#define AMBLE_ACTIONS_RAGDOLL_CAPSULE_H

#include "actions/ragdoll/ragdoll.h"

#define CLIP_BLEND 0.3f    ///< Seconds.
#define TURNING_SPEED 6.0f ///< Radians a second at which the capsule follows the body's heading.
#define SLIDING_BRAKE 6.0f ///< m/s^2.
#define STILL_SPEED 0.3f   ///< m/s.

/// An ActionContext with its types.
typedef struct RagdollContext {
    Ragdoll *ragdoll;
    ActionState *action;
    const RagdollSetup *setup;
    const RagdollSettings *settings;
    const Tick *tick;
} RagdollContext;

static inline const GetUp *getup_of(const RagdollContext *context)
{
    return context->setup->clips.getups[context->ragdoll->item][context->ragdoll->lying_side];
}

/// Changes the action's clip.
void ragdoll_play(const RagdollContext *context, uint32_t mode, Player player, float blend_in);

/// Steps the mover by a clip's root motion, and by what is left of the slide.
void ragdoll_slide(const RagdollContext *context, Mover *mover, Root step);

/// One move of a limp body that has no physics (fallback.c).
void ragdoll_fall_back(const RagdollContext *context, Mover *mover);

#endif
