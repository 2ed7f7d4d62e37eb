/// LOD (*detail* in the public API): what is left out for a far character, and how that changes smoothly.
///
/// A far character's capsule moves in every tick, but it is animated only once in an *interval* (update-rate
/// optimisation). The ticks between blend from the last output pose to the newest. The interval grows and
/// shrinks a little at a time, so the pose's lag does too.
#ifndef AMBLE_CHARACTER_LOD_H
#define AMBLE_CHARACTER_LOD_H

#include "pose/pose.h"

/// Plain bytes, zeroed at first. Two poses are kept beside it, in character space.
typedef struct Lod {
    uint32_t level;    ///< The AMBLE_DETAIL_ value that was last asked for.
    float fade;        ///< From 0 to 1, fades out foot placement and the fingers. Past 1, it waits its turn.
    float throttle_at; ///< The fade at which tick skipping starts. It varies, to stagger a crowd.
    float interval;    ///< Seconds; 0 animates every tick.
    float elapsed;     ///< Seconds since the interval began.
    float alpha;       ///< The weight of the newest pose in the last output.
    float skipped;     ///< Seconds of ticks that have not been animated.
    float caught_up;   ///< Those that the last animated tick covered, besides its own.
    float offset_left; ///< Seconds left of the output's offset. Ticks are not skipped meanwhile.
    float offset_time; ///< Seconds that it had at first.
    Root moved;        ///< What must happen to the kept poses for them to stay where they were seen.
    bool is_fresh;     ///< It has been animated since the newest pose was made.
    bool has_poses;    ///< The output was between the two.
    bool has_last;     ///< There has been an output since it had no bones.
    uint8_t unused[5];
} Lod;

/// Call it once a tick. Returns whether to animate this one; if so, it covers `caught_up` more than dt.
bool lod_is_due(Lod *lod, float dt, bool every_tick);

/// Takes a new level, for a character at some position.
void lod_change(Lod *lod, uint32_t level, Point position);

/// The weight of foot placement and of the fingers' motion.
static inline float lod_ik_weight(const Lod *lod)
{
    return 1 - smoothstep(lod->fade);
}

/// Whether the bones must be made in this tick.
static inline bool lod_wants_pose(const Lod *lod)
{
    return lod->is_fresh || !lod->has_poses || lod->interval == 0;
}

/// Returns the output pose. `kept` is those two poses. `made` is this tick's, or NULL if none was wanted.
Pose *lod_interpolate(Lod *lod, void *kept, const RigBinding *rig, Pose *made, Pose *spare);

/// Gives the last output pose again, in `spare`. It needs `has_last`.
Pose *lod_last_pose(const Lod *lod, const void *kept, const RigBinding *rig, Pose *spare);

static inline bool lod_can_offset(const Lod *lod)
{
    return lod->has_last && lod->interval == 0 && !lod->has_poses;
}

/// While every tick is animated, the first kept pose is free. After a reload or a correction it holds the
/// offsets from the pose that is made to the one on screen, which are added to the output and fade.
void lod_begin_offset(Lod *lod, void *kept, const Pose *made, const Pose *shown, int joint_count,
                      float seconds);
void lod_add_offset(const Lod *lod, const void *kept, const RigBinding *rig, Pose *pose);

#endif
