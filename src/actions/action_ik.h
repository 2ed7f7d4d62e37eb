/// Keeps an action's pose out of the surface that it climbs, by moving the body and adjusting the
/// limbs' IK goals. A clip made for another obstacle, and perhaps another body, only nearly fits.
#ifndef AMBLE_ACTIONS_ACTION_IK_H
#define AMBLE_ACTIONS_ACTION_IK_H

#include "modifiers/modifier.h"

/// The fraction of its length to which an action's IK stretches a limb, unless it is animated to go further.
#define ACTION_IK_REACH 0.98f

/// Cosmetic state. Each value changes at a limited rate, so that passing a corner is no pop.
typedef struct ActionIk {
    Vec3 body_push;
    Vec3 limb_pushes[IK_LIMB_COUNT];
    float swivels[IK_LIMB_COUNT];
    float fade; ///< Linear, from 0 to 1.
} ActionIk;

typedef struct ActionIkContext {
    ActionIk *ik;
    const Tick *tick;
    /// How far a sphere in character space must move to be clear of the surface.
    Vec3 (*push_out)(const void *surface, const Tick *tick, Vec3 center, float radius);
    const void *surface;
} ActionIkContext;

/// The seconds by which fades and pushes advance. A cut has no last pose to keep near, so they finish at
/// once.
float action_ik_dt(const Tick *tick);

/// Fades in while the action drives, and out afterward. Returns false once there is nothing left to do.
bool action_ik_fade(ActionIk *ik, bool drives, float dt);

/// Moves the whole body until the hips, the head, the shoulders and the knees are clear.
void action_ik_clear_body(const ActionIkContext *context);

/// Sends each wrist to its target, and keeps hands, feet, elbows and knees clear.
void action_ik_clear_limbs(const ActionIkContext *context, const Vec3 wrists[SIDE_COUNT]);

#endif
