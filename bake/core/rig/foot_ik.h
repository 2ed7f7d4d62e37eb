/// Foot IK for retargeting: where the hips and feet go, so that what was planted stays planted.
#ifndef AMBLE_CORE_RIG_FOOT_IK_H
#define AMBLE_CORE_RIG_FOOT_IK_H

#include "core/rig/take_transfer.h"
#include "retarget/stance.h"

typedef struct FootTarget {
    Vec3 ankle;
    float extension; ///< The source's reach from hip to ankle, in leg lengths.
    float clearance; ///< The ball's height above where it would rest on the floor.
} FootTarget;

typedef struct FootIkFrame {
    Vec3 hips; ///< Halfway between the two hip joints.
    FootTarget feet[SIDE_COUNT];
} FootIkFrame;

typedef struct RetargetFootIk {
    StanceFit fit;
    FootIkFrame *frames; ///< For each frame.
} RetargetFootIk;

RetargetFootIk foot_ik_plan(Arena *arena, const Transfer *transfer, const Take *take);

/// Moves the hips and solves the legs of a pose that transfer_pose has made.
void foot_ik_apply(const RetargetFootIk *foot_ik, const Transfer *transfer, int frame, EditPose *pose);

#endif
