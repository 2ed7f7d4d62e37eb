/// The paths of the few points of a body that analysis looks at.
#ifndef AMBLE_CORE_ANALYSIS_KEY_JOINTS_H
#define AMBLE_CORE_ANALYSIS_KEY_JOINTS_H

#include "core/rig/rig.h"
#include "core/support/signal.h"
#include "rig/metrics.h"

/// Those that come in pairs are the left one; add a Side for either.
typedef enum Landmark {
    LANDMARK_HIPS,
    LANDMARK_HEAD,
    LANDMARK_GAZE, ///< A point 10 cm in front of the head.
    LANDMARK_THIGH,
    LANDMARK_SHOULDER = LANDMARK_THIGH + SIDE_COUNT,
    LANDMARK_ELBOW = LANDMARK_SHOULDER + SIDE_COUNT,
    LANDMARK_HAND = LANDMARK_ELBOW + SIDE_COUNT,
    LANDMARK_HEEL = LANDMARK_HAND + SIDE_COUNT, ///< Heels and balls are lowered to the sole.
    LANDMARK_BALL = LANDMARK_HEEL + SIDE_COUNT,
    LANDMARK_COUNT = LANDMARK_BALL + SIDE_COUNT
} Landmark;

/// World positions, resized to a typical adult's so that one set of thresholds suits every character.
typedef struct Landmarks {
    Timeline timeline;
    float size; ///< Multiplies a length here to give the character's own.
    Vec3 rest[LANDMARK_COUNT];
    Vec3 (*frames)[LANDMARK_COUNT];
} Landmarks;

Landmarks landmarks_trace(Arena *arena, const Take *take);

Vec3 landmark_velocity(const Landmarks *landmarks, int frame, int landmark);

/// The lowest heel or ball in a frame.
int landmark_lowest_sole(const Landmarks *landmarks, int frame);

#endif
