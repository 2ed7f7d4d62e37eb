/// The roll, on request or out of a hard landing.
#ifndef AMBLE_ACTIONS_ROLL_ROLL_H
#define AMBLE_ACTIONS_ROLL_ROLL_H

#include "actions/action.h"

extern const Action ROLL_ACTION;

/// Sets its state for a roll with that clip and direction, which another machine has begun.
void roll_adopt(const ModuleData *module, int clip, float yaw);

#endif
