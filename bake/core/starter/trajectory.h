/// The gait generator's input, a root trajectory: where the body goes and which way it faces, without the
/// feet.
#ifndef AMBLE_CORE_STARTER_TRAJECTORY_H
#define AMBLE_CORE_STARTER_TRAJECTORY_H

#include "core/starter/control_pose.h"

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
    MAX_CHANGES = 2
};

typedef struct RootTrajectory {
    Pace pace;                   ///< The pace that it has had since long before the clip began.
    Change changes[MAX_CHANGES]; ///< In order. One with no duration is unused.
    float turn_rate;             ///< Bends the whole trajectory into an arc: degrees a second.
    float duration;              ///< Unused if there are no changes: the clip is then one stride, and loops.
    float impact;     ///< The body has just landed from a fall, and gives as if it leant this many degrees.
    float plant_time; ///< A foot lands at this moment, which sets the rhythm of the rest.
    Side plant_side;
    float settle_time;  ///< If the trajectory ends at rest, feet that land from this moment on stay there.
    ControlPose stance; ///< Added to the pose, in the root's frame. Its feet count only at rest.
    float steadiness;   ///< From 0 to 1: how much of the trunk's bob and sway, and the arms' swing, is taken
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
    float backward; ///< From 0 to 1: how far the legs are running in reverse.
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

/// Blurs a signal with a bell that reaches so many seconds to either side.
float *path_smooth(Arena *arena, const Path *path, const float *signal, float reach);

#endif
