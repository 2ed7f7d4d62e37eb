/// Telling from an analysed take what job it could do.
#ifndef AMBLE_PIPELINE_JOB_H
#define AMBLE_PIPELINE_JOB_H

#include "rig/rig.h"

/// Whether its length allows it one. This needs no analysis.
bool take_may_have_job(const Take *take);

/// The role that the whole take fits, such as "run.stop.left", or NULL. It knows idles, cycles, starts,
/// stops, pivots, corners, turns on the spot and changes of stance, and goes by the motion, never by a name.
const char *take_job(Arena *arena, const Take *take);

/// The root's mean speed over the ground, as it would be for a typical adult.
float take_pace(const Take *take);

#endif
