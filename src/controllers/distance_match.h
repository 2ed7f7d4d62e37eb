/// Distance matching: where to enter a start, a cycle, a stop or a pivot, and how to play a stop to its mark.
/// The distance controller plays all of these so, and the layered one the user's stops.
#ifndef AMBLE_CONTROLLERS_DISTANCE_MATCH_H
#define AMBLE_CONTROLLERS_DISTANCE_MATCH_H

#include "controllers/clip_set.h"
#include "controllers/distance_curve.h"
#include "locomotion/locomotion.h"

static const float SLOWEST_CLIP = 0.1f; ///< m/s. A slower clip has no direction of travel.

/// A distance curve for each of the pack's clips. Only a clip with a role is ever entered, so only those get
/// ankle paths. The allocator is a Region's, which frees them. Returns NULL if memory runs out.
const DistanceCurve *distance_curves_build(const RigBinding *rig, const amble_allocator *allocator,
                                           amble_error *error);

/// What clips are matched to in one tick.
typedef struct MatchTarget {
    const Tick *tick;
    const DistanceCurve *curves;
    float velocity_angle; ///< From the visible root's facing.
    float stop_distance;  ///< Metres to where the capsule will rest or turn back.
    float warp_weight;    ///< Of orientation warping.
    bool by_distance;     ///< If not, clips are entered at their beginning and play at their own rate.
    bool stretches;       ///< A stop may scale its steps.
} MatchTarget;

/// The clip that one state plays.
typedef struct StateTrack {
    Player player;
    float warp; ///< The orientation warp, in radians.
} StateTrack;

typedef struct Entry {
    StateTrack track;
    float scale; ///< The stride scale. 0 until a candidate has been tried.
    float cost;  ///< The squared slide of the feet, in a typical adult's metres.
} Entry;

/// Where a clip hardly moves, a little distance is a lot of time. These keep it from hanging or racing.
typedef struct PlayRates {
    float slowest;
    float fastest;
} PlayRates;

/// The start clip and time that best match the feet of the last pose, and the capsule's speed.
StateTrack entry_to_start(const MatchTarget *target, FootClips choice);

/// The time in a cycle that best matches the feet. The clip may be NO_CLIP.
StateTrack entry_to_cycle(const MatchTarget *target, int clip);

/// The stop or pivot clip and time that end at the predicted point, and a stride scale that keeps the planted
/// foot put. `inside` is the side to which a pivot turns the body, or SIDE_COUNT.
Entry entry_to_stop(const MatchTarget *target, FootClips choice, Side inside);

/// Orientation warping: eases the track's warp to the angle from its clip's travel to the capsule's.
PoseRef track_orient(const MatchTarget *target, Graph *graph, StateTrack *track, PoseRef pose);

/// The time that leaves a clip as much travel as the capsule has. It never runs backward.
float match_to_stop_point(const MatchTarget *target, Player player, float scale, PlayRates rates);

/// Plays a stop by the distance that is left, at its stride scale, and from then on at its own rate.
PoseRef stop_play(const MatchTarget *target, Graph *graph, StateTrack *track, float scale);

/// A stop's PostProcess.extra_stretch, from its blend weight and whether it is the present state.
float stop_stretch(float scale, float weight, bool is_present);

#endif
