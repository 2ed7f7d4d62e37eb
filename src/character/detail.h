/// Detail levels: what is left out for a character that is far away, and how that changes without a pop.
///
/// A far character's capsule moves in every tick, but it is animated only once in a *span*. The ticks between
/// show a blend from the pose that was on screen to the newest. The span grows and shrinks a little at a
/// time, so the pose's lag does too.
#ifndef AMBLE_CHARACTER_DETAIL_H
#define AMBLE_CHARACTER_DETAIL_H

#include "body/tick.h"

/// Plain bytes, zeroed at first. Two poses are kept beside it, in stage space.
typedef struct Detail {
    uint32_t level;   ///< The AMBLE_DETAIL_ value that was last asked for.
    float coarseness; ///< From 0 to 1, fades out foot placement and the fingers. Past 1, it waits its turn.
    float turn_at;    ///< The coarseness at which the span opens, so that a crowd's spans are out of step.
    float span;       ///< Seconds; 0 animates every tick.
    float shown;      ///< Seconds of the span.
    float reached;    ///< The share of the blend that was last on screen.
    float owed;       ///< Seconds of ticks that have not been animated.
    float caught_up;  ///< Those that the last animated tick covered, besides its own.
    Root moved;       ///< What must happen to the kept poses for them to stay where they were seen.
    bool is_fresh;    ///< It has been animated since the newest pose was made.
    bool has_poses;
    uint8_t unused[2];
} Detail;

/// Call it once a tick. Returns whether to animate this one; if so, it covers `caught_up` more than dt.
bool detail_is_due(Detail *detail, float dt, bool every_tick);

/// Takes a new level, for a character at some place.
void detail_change(Detail *detail, uint32_t level, Point place);

/// The weight of foot placement and of the fingers' motion.
static inline float detail_finish(const Detail *detail)
{
    return 1 - smoothstep(detail->coarseness);
}

/// Whether the bones must be made in this tick.
static inline bool detail_wants_pose(const Detail *detail)
{
    return detail->is_fresh || !detail->has_poses || detail->span == 0;
}

size_t detail_poses_size(int joint_count);

/// Returns the pose to show. `made` is this tick's, or NULL if none was wanted.
Pose *detail_show(Detail *detail, void *kept, const Tick *tick, Pose *made);

#endif
