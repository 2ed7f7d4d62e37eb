/// Giving a starter clip the posture, stance and arms of the user's own idles and cycles, so that a start or
/// a stop looks like the same person.
#ifndef AMBLE_CORE_STYLE_RESTYLE_H
#define AMBLE_CORE_STYLE_RESTYLE_H

#include "core/rig/rig.h"

/// The loops that a style is measured from. The first four are in order of speed.
typedef enum StyleLoop {
    STYLE_IDLE,
    STYLE_WALK,
    STYLE_RUN,
    STYLE_SPRINT,
    STYLE_CROUCH_IDLE,
    STYLE_CROUCH_WALK,
    STYLE_LOOPS
} StyleLoop;

typedef struct Style Style;

/// Takes analysed loops of one rig: the user's, of which any may be NULL, and the starter's that match them.
/// Gives NULL if the user has none.
const Style *style_measure(Arena *arena, const Take *const own[STYLE_LOOPS], const Take starter[STYLE_LOOPS]);

/// Changes the poses of a starter take that has been fitted to that rig. Its arms become the user's, swung by
/// its own legs, unless it `keeps_arms`: a jump's only shift as the user's idle differs from the starter's.
void take_restyle(Arena *arena, Take *take, const Style *style, bool keeps_arms);

#endif
