/// Detecting loops and closing their seams. The take's rig must have its standing pose (rig_stand).
#ifndef AMBLE_CORE_RIG_CYCLE_H
#define AMBLE_CORE_RIG_CYCLE_H

#include "core/rig/rig.h"

/// The opening frames that only hold the bind pose, as some exporters add: 0, 1 or, once resampled, 2.
int take_bind_pose_frames(const Take *take);

/// What is known of a take before its motion is looked at.
typedef enum LoopPrior {
    LOOP_UNLIKELY, ///< However little it moves, it must not pause at its seam.
    LOOP_POSSIBLE,
    LOOP_LIKELY ///< It may pause there, and the seam may be rough.
} LoopPrior;

/// Whether the take ends much as it began and goes on through that seam, so that it was made to be repeated.
bool take_is_loop(const Take *take, LoopPrior prior);

/// Makes the last pose repeat the first, and sets CLIP_LOOPS. A cycle that stops a frame short gains one.
void take_close_loop(Arena *arena, Take *take);

#endif
