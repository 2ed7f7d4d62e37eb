/// Analysing a take: its root motion, foot contacts, tags and sync markers.
#ifndef AMBLE_CORE_ANALYSIS_ANALYSIS_H
#define AMBLE_CORE_ANALYSIS_ANALYSIS_H

#include "core/rig/rig.h"

/// Fills whichever of the take's root, contacts and tags are NULL, and marks each footfall as
/// "footstep.left" or "footstep.right" unless the take has markers already. It adds the curves
/// "swing.left" and "swing.right": the metres that each foot has still to travel before it lands.
///
/// The root's height follows the floor under the feet, so poses taken relative to it are free of drift.
void take_analyse(Arena *arena, Take *take);

#endif
