/// Single steps for keyed clips, so that a table of key poses need not move the feet.
#ifndef AMBLE_CORE_STARTER_STEPS_H
#define AMBLE_CORE_STARTER_STEPS_H

#include "core/starter/control_pose.h"

/// A foot goes to where it would be if the body stood at ease at (x, z), turned by `yaw` degrees.
typedef struct Step {
    Side side;
    float lift; ///< Seconds into the clip, as is `land`.
    float land;
    float x;
    float z;
    float yaw;
} Step;

typedef struct Steps {
    const Step *list; ///< In order of time.
    int count;
} Steps;

/// Where a foot is at a time, as a ControlPose gives it. Until its first step it stands at ease about
/// `start`. `mirrored` swaps left and right in the steps, but not in `start`.
Sole steps_sole(Steps steps, bool mirrored, Root start, Side side, float time);

#endif
