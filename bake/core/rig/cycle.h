/// Clips that repeat, and clips that walk on the spot. The take's rig must have been stood.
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

// These need the take's root.

/// Moves a frame's root, and its body with it.
void take_carry_frame(Take *take, int frame, Root to);

/// If a loop strides on the spot with its feet on the floor, moves it so that its planted feet stay still.
/// Gives the velocity that it added, or zero. Call it after take_close_loop.
///
/// A take that is known to be a gait has a `heading` from its facing, which may be a guess; for any other
/// that is NULL. It may then bounce and miss the floor, and goes that way if its feet leave the matter open.
Vec3 take_add_travel(Take *take, const float *heading);

/// The same for a start, a stop or a pivot, whose speed changes. Returns false if it then goes nowhere.
bool take_follow_feet(Take *take);

/// The same for a turn in place whose body faces one way while its feet slide round. They give its timing,
/// and its angle too if `angle` is 0. Returns false if it then turns by nothing.
bool take_turn_by_feet(Take *take, float angle);

#endif
