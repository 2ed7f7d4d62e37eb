/// The aim offset, for those who need it without its state.
#ifndef AMBLE_MODIFIERS_AIM_AIM_H
#define AMBLE_MODIFIERS_AIM_AIM_H

#include "module/module.h"
#include "pose/ik_goals.h"

extern const Module AIM_MODIFIER;

/// The spine's goal once the aim has settled, for a body that faces as its capsule does, with nothing in its
/// hands. It is in the capsule's frame, and `weight` is from 0 to 1.
SpineGoal aim_settled_goal(const ModuleData *module, const Intent *intent, float capsule_yaw, float weight);

#endif
