/// The trajectories of the few joints that analysis looks at.
#ifndef AMBLE_CORE_ANALYSIS_KEY_JOINTS_H
#define AMBLE_CORE_ANALYSIS_KEY_JOINTS_H

#include "core/rig/rig.h"
#include "core/support/signal.h"
#include "rig/metrics.h"

/// A paired joint is named for its left side; add a Side for either.
typedef enum KeyJoint {
    KEY_JOINT_HIPS,
    KEY_JOINT_HEAD,
    KEY_JOINT_GAZE, ///< A point 10 cm in front of the head.
    KEY_JOINT_THIGH,
    KEY_JOINT_SHOULDER = KEY_JOINT_THIGH + SIDE_COUNT,
    KEY_JOINT_ELBOW = KEY_JOINT_SHOULDER + SIDE_COUNT,
    KEY_JOINT_HAND = KEY_JOINT_ELBOW + SIDE_COUNT,
    KEY_JOINT_HEEL = KEY_JOINT_HAND + SIDE_COUNT, ///< Heels and balls are lowered to the sole.
    KEY_JOINT_BALL = KEY_JOINT_HEEL + SIDE_COUNT,
    KEY_JOINT_COUNT = KEY_JOINT_BALL + SIDE_COUNT
} KeyJoint;

/// World positions, resized to a typical adult's so that one set of thresholds suits every character.
typedef struct KeyJointTracks {
    Timeline timeline;
    float size; ///< Multiplies a length here to give the character's own.
    Vec3 rest[KEY_JOINT_COUNT];
    Vec3 (*frames)[KEY_JOINT_COUNT];
} KeyJointTracks;

KeyJointTracks key_joints_track(Arena *arena, const Take *take);

Vec3 key_joint_velocity(const KeyJointTracks *tracks, int frame, int key_joint);

/// The height of the lower of a foot's heel and ball.
float key_joint_sole_height(const KeyJointTracks *tracks, int frame, Side side);

/// Whether a foot is nearly still, and far enough below the hips to bear weight. It is not if the body sits,
/// lies or hangs.
bool key_joint_foot_is_planted(const KeyJointTracks *tracks, int frame, Side side);

/// The lowest heel or ball in a frame.
int key_joint_lowest_sole(const KeyJointTracks *tracks, int frame);

#endif
