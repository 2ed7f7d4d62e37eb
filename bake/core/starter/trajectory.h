/// The gait generator's input, a root trajectory: where the body goes and which way it faces, without the
/// feet.
#ifndef AMBLE_CORE_STARTER_TRAJECTORY_H
#define AMBLE_CORE_STARTER_TRAJECTORY_H

#include "core/starter/control_pose.h"
#include "core/starter/gait.h"
#include "core/starter/style.h"

/// A steady speed and direction. The speed is in m/s. Angles are degrees to the left.
typedef struct Pace {
    float speed;
    float heading; ///< The direction of travel.
    float facing;  ///< The yaw of the root and the head.
    float hips;    ///< The hips' yaw from the facing.
    float crouch;  ///< From 0 to 1.
} Pace;

/// Like a push of the stick: the velocity and the angles each ease to a new pace, quickly at first.
typedef struct Change {
    float time;
    float duration;
    float turn_duration;
    Pace pace;
} Change;

enum {
    MAX_CHANGES = 2,
    MAX_STRIDES = 4
};

typedef struct RootTrajectory {
    Pace pace;                   ///< The pace that it has had since long before the clip began.
    Change changes[MAX_CHANGES]; ///< In order. One with no duration is unused.
    float turn_rate;             ///< Bends the whole trajectory into an arc: degrees a second.
    float duration;              ///< Unused if there are no changes: the clip then loops.
    int strides;                 ///< In a loop, up to MAX_STRIDES. 0 is taken for 1.
    float impact;     ///< The body has just landed from a fall, and gives as if it leant this many degrees.
    float plant_time; ///< A foot lands at this moment, which sets the rhythm of the rest.
    Side plant_side;
    float settle_time; ///< If the trajectory ends at rest, feet that land from this moment on stay there.
    StarterStyle style;
    uint64_t seed; ///< Picks how the strides differ.
    /// If not NULL, it is added to the pose in place of the style's, in the root's frame. Its feet count only
    /// at rest.
    const ControlPose *stance;
    float steadiness; ///< From 0 to 1: how much of the trunk's bob and sway, and the arms' swing, is taken
                      ///< away.
} RootTrajectory;

/// The generator works at this finer rate, and from well before the clip until well after it.
enum {
    PATH_RATE = 120,
    PATH_MARGIN = 5 * PATH_RATE / 2
};

/// The trajectory at one sample.
typedef struct Waypoint {
    Vec3 position;
    Vec3 velocity;
    Vec3 acceleration;
    float facing;   ///< In degrees, unwrapped.
    float hips_yaw; ///< In degrees, unwrapped.
    float crouch;
    float speed;    ///< Smoothed: it picks the gait.
    float backward; ///< From 0 to 1: the weight of the backward gait.
    float sideways; ///< The same of the sideways gait, but negative toward the right.
    float duty;     ///< The fraction of a stride that a foot is down.
    float cadence;  ///< Steps a second.
} Waypoint;

/// A trajectory, sampled at PATH_RATE. Sample PATH_MARGIN is the clip's first frame, at the origin.
typedef struct Path {
    Waypoint *points;
    int count;
    int sets_off; ///< The sample at which a standing body begins to move, or 0.
    int changes;  ///< The samples at which the first change begins and the last one ends.
    int has_changed;
    int recovers;      ///< The sample by which it has taken an impact, or 0.
    int comes_to_rest; ///< The sample from which it stands for good, or `count`.
    int strides;       ///< In a loop.
    bool loops;
} Path;

Path trajectory_sample(Arena *arena, const RootTrajectory *trajectory);

static inline int path_samples(float seconds)
{
    return (int)floorf(seconds * PATH_RATE + 0.5f);
}

/// The waypoint at a sample, clamped to the path.
static inline const Waypoint *path_at(const Path *path, int sample)
{
    return &path->points[int_clamp(sample, 0, path->count - 1)];
}

/// The greatest speed in the clip.
float path_top_speed(const Path *path);

static inline Gait waypoint_gait(const Waypoint *point, Side side)
{
    return (Gait){point->speed, point->backward, side_sign(side) * point->sideways};
}

/// 0 at a walk and 1 at a run.
static inline float waypoint_running(const Waypoint *point)
{
    return gait_running(point->speed);
}

/// 0 at rest, and 1 from a slow walk on.
static inline float waypoint_moving(const Waypoint *point)
{
    return smoothstep(point->speed / GAIT_TABLE[0].timing.speed);
}

/// What the trajectory's stance or style adds to the pose at a waypoint.
ControlPose trajectory_stance(const RootTrajectory *trajectory, const Waypoint *point);

/// Blurs a signal with a bell that reaches so many seconds to either side.
float *path_smooth(Arena *arena, const Path *path, const float *signal, float reach);

#endif
