/// The recent past of the centre of mass and of the pose.
#ifndef AMBLE_LOCOMOTION_HISTORY_H
#define AMBLE_LOCOMOTION_HISTORY_H

#include "module/tick.h"
#include "search/features.h"

enum {
    TRAJECTORY_SAMPLES = 12
};

/// Where the mass has been, from where it is now. It is sampled by time, so it reaches equally far back at
/// any tick rate, and it rides along with a platform. All zero is a body that has always stood here.
typedef struct TrajectoryHistory {
    Vec3 positions[TRAJECTORY_SAMPLES]; ///< Newest first.
    float age;                          ///< Seconds since the newest sample.
} TrajectoryHistory;

void trajectory_update(TrajectoryHistory *trajectory, Vec3 step, float dt);
void trajectory_rotate(TrajectoryHistory *trajectory, float yaw_delta);

/// Further back than the history reaches, it gives the oldest position.
Vec3 trajectory_position(const TrajectoryHistory *trajectory, float seconds_ago);

/// The last two output poses, after foot placement, each in the visible root's frame.
typedef struct PoseHistory {
    FeatureBones before;
    FeatureBones latest;
    Root step; ///< The root's motion between them.
    float dt;  ///< 0 until there are two.
    bool any;
    uint8_t unused[3];
} PoseHistory;

void pose_history_record(PoseHistory *history, FeatureBones bones, Root step, float dt);

/// How fast the hips were turning on the root, in radians a second.
float pose_history_hips_rate(const PoseHistory *history);

#endif
