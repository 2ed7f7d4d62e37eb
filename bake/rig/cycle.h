/// Clips that repeat, and clips that walk on the spot. The take's rig must have been stood.
#ifndef AMBLE_RIG_CYCLE_H
#define AMBLE_RIG_CYCLE_H

#include "rig/rig.h"

/// Whether the take ends much as it began, so that it was made to be repeated.
bool take_is_loop(const Take *take);

/// Makes the last pose repeat the first, and sets CLIP_LOOPS. A cycle that stops a frame short gains one.
void take_close_loop(Arena *arena, Take *take);

/// If the take strides on the spot, moves it so that its planted feet stay still. Gives the velocity that
/// it added, or zero. Call it after take_close_loop.
Vec3 take_add_travel(Take *take);

#endif
