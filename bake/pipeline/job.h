/// Telling from an analysed take what job it could do.
#ifndef AMBLE_PIPELINE_JOB_H
#define AMBLE_PIPELINE_JOB_H

#include "rig/rig.h"

/// Whether its length allows it one. This needs no analysis.
bool take_may_have_job(const Take *take);

/// take_analyse, for one of the user's clips. A strafe that is made for a game faces +Z and goes along X,
/// with its hips turned well toward the way that it goes. Such a clip's root keeps facing +Z, and not as the
/// body does. The root of a jump or a fall that is made on the spot stays at a height of 0.
void take_analyse_clip(Arena *arena, Take *take);

/// The role that the whole take fits, such as "run.stop.left", or NULL. It knows idles, cycles, starts,
/// stops, pivots, corners, turns on the spot and changes of stance, and goes by the motion, never by a name.
const char *take_job(Arena *arena, const Take *take);

/// The root's mean speed over the ground, as it would be for a typical adult.
float take_pace(const Take *take);

#endif
