/// Foot slide clean-up for raw capture, whose solver lets planted feet creep.
#ifndef AMBLE_CORE_STYLE_FOOT_SLIDE_H
#define AMBLE_CORE_STYLE_FOOT_SLIDE_H

#include "core/rig/rig.h"

/// Pins each foot for the whole of each stance, where it was on average, and spreads the difference over the
/// swings. A foot may still roll, and swivel on its ball. It needs the take's contacts. A loop
/// must be a straight cycle.
void take_remove_foot_slide(Take *take);

#endif
