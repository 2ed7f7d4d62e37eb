/// The slide, from a run.
#ifndef AMBLE_ACTIONS_SLIDE_SLIDE_H
#define AMBLE_ACTIONS_SLIDE_SLIDE_H

#include "actions/action.h"

/// Sets its state for a slide that has come to that clip on another machine.
void slide_adopt(const ModuleData *module, int clip);

#endif
