/// Finding the starts, stops, pivots, turns, spins and landings in a take.
#ifndef AMBLE_CORE_ANALYSIS_PHASES_H
#define AMBLE_CORE_ANALYSIS_PHASES_H

#include "core/rig/rig.h"

enum {
    PHASE_TAGS = TAG_START | TAG_STOP | TAG_PIVOT | TAG_TURN | TAG_SPIN | TAG_LANDING | TAG_HEAVY
};

/// Adds phase tags to a take that has its root, contacts and other tags, unless it has some already.
/// A frame's phase says what comes next, since that is what a search enters it for. It may have several.
void phases_tag(Take *take);

#endif
