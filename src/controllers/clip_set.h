/// The motion set as the layered and distance controllers use it: each role's clip, found once by name.
#ifndef AMBLE_CONTROLLERS_CLIP_SET_H
#define AMBLE_CONTROLLERS_CLIP_SET_H

#include "pose/pose.h"

/// The four directions of travel, relative to the facing, in opposite pairs.
typedef enum Cardinal {
    CARDINAL_FORWARD,
    CARDINAL_BACKWARD,
    CARDINAL_LEFT,
    CARDINAL_RIGHT,
    CARDINAL_COUNT
} Cardinal;

typedef enum MoveGait {
    MOVE_WALK,
    MOVE_RUN,
    MOVE_SPRINT,
    MOVE_CROUCH,
    MOVE_GAITS
} MoveGait;

/// A gait's cycles. The first are in the order of Cardinal. Add a Side to each of the others.
enum {
    CYCLE_BACKING = CARDINAL_COUNT, ///< Sideways with the hips turned away from the travel.
    CYCLE_FORWARD_DIAGONAL = CYCLE_BACKING + SIDE_COUNT,
    CYCLE_BACKWARD_DIAGONAL = CYCLE_FORWARD_DIAGONAL + SIDE_COUNT,
    CYCLE_COUNT = CYCLE_BACKWARD_DIAGONAL + SIDE_COUNT
};

enum {
    TURN_STEPS = 4, ///< Turning clips come in steps of 45 degrees, up to a half turn.
    MAX_BREAKS = 4
};

/// A clip for each foot. They are the same if there is only one, and NO_CLIP if there is none.
typedef struct FootClips {
    int32_t clips[SIDE_COUNT];
} FootClips;

/// A looping clip, measured.
typedef struct Cycle {
    int32_t clip;
    float length;      ///< Metres in one stride, which is two steps.
    float period;      ///< Seconds in one stride.
    float heading;     ///< The yaw of its travel, from the way that it faces.
    bool is_generated; ///< The baker made it: it is not one of the user's own.
} Cycle;

typedef struct GaitClips {
    /// A missing cycle falls back on another, which is orientation-warped or played in reverse.
    Cycle cycles[CYCLE_COUNT];
    FootClips starts[CARDINAL_COUNT];
    FootClips stops[CARDINAL_COUNT];
    FootClips own_stops[CARDINAL_COUNT]; ///< Those of the stops that are the user's and not the baker's.
    FootClips pivots[CARDINAL_COUNT];    ///< By the direction of travel before the pivot.
    FootClips turning_starts[SIDE_COUNT][TURN_STEPS];
    FootClips corners[SIDE_COUNT][TURN_STEPS];
    FootClips jump;
} GaitClips;

/// A clip in which one foot takes a step on the spot. Times are in the clip's own seconds.
typedef struct StepClip {
    int32_t clip;    ///< NO_CLIP if the user has none for that foot.
    float lift_time; ///< When that foot first leaves the ground.
    float done_time; ///< When both feet are down for good. 0 if neither ever leaves the ground.
} StepClip;

typedef struct StanceClips {
    int32_t idle;
    int32_t entry; ///< The transition from the other stance.
    int32_t turns[SIDE_COUNT];
    int32_t half_turns[SIDE_COUNT];
    int32_t rotations[SIDE_COUNT]; ///< Turns for a body that holds to the view.
    StepClip steps[SIDE_COUNT];
    StepClip quick_stops[SIDE_COUNT]; ///< A step stands in for a missing one.
} StanceClips;

/// One clip for each role.
typedef struct ClipSet {
    GaitClips gaits[MOVE_GAITS];
    StanceClips stances[2];          ///< Standing and crouched.
    Cycle sprint_impulse;            ///< The sprint while it gathers speed. Its clip may be NO_CLIP.
    int32_t accents[CARDINAL_COUNT]; ///< Additives, as a run starts or reverses that way.
    int32_t sprint_accent;
    int32_t breaks[MAX_BREAKS];
    int break_count;
    FootClips standing_jump;
    FootClips rise;
    FootClips apex;
    int32_t fall;
    int32_t fast_fall; ///< May be NO_CLIP.
    int32_t flail;
    int32_t approach; ///< The end of a fall, with the legs reaching for the ground.
    int32_t recovery; ///< From a light landing.
    int32_t heavy_recovery;
} ClipSet;

/// For each role, takes the item's own clip, else the plain one, else that of a neighbouring gait. An empty
/// item has only plain clips. Of a role's variants it takes the one with that number, counting round.
void clip_set_find(ClipSet *set, const RigBinding *rig, const char *item, int variant);

/// The turn-in-place clip that brings the root round by its lag, or NO_CLIP. From the angle `half_turn_from`
/// it is a half turn, if there is one.
static inline int turn_in_place_clip(const StanceClips *clips, float root_lag, float half_turn_from)
{
    const Side side = root_lag > 0 ? SIDE_LEFT : SIDE_RIGHT;
    const bool is_half = fabsf(root_lag) >= half_turn_from && clips->half_turns[side] != NO_CLIP;
    return is_half ? clips->half_turns[side] : clips->turns[side];
}

/// The diagonal cycle that is nearest to an angle from the facing.
static inline int diagonal_at(float angle)
{
    return (fabsf(angle) < PI / 2 ? CYCLE_FORWARD_DIAGONAL : CYCLE_BACKWARD_DIAGONAL) + (angle < 0);
}

/// The cardinal cycle that plays when a diagonal has no clip.
static inline Cardinal diagonal_fallback(int diagonal)
{
    return diagonal < CYCLE_BACKWARD_DIAGONAL ? CARDINAL_FORWARD : CARDINAL_BACKWARD;
}

/// Whether a gait has a clip that was made for a diagonal.
static inline bool has_diagonal(const GaitClips *clips, int diagonal)
{
    return clips->cycles[diagonal].clip != clips->cycles[diagonal_fallback(diagonal)].clip;
}

#endif
