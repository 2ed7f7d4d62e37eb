/// Swinging an arm out from its shoulder, until it clears a body that is wider than the actor's.
#ifndef AMBLE_RETARGET_ARM_CLEARANCE_H
#define AMBLE_RETARGET_ARM_CLEARANCE_H

#include "pack/girth.h"
#include "retarget/edit_pose.h"

enum {
    PROBE_COUNT = 4
};

/// One arm in one frame. Everything is in the space of the chest at rest.
typedef struct ArmFrame {
    Vec3 shoulder;
    Vec3 probes[PROBE_COUNT];
    Transform to_hips; ///< To the space of the hips at rest.
    Quat swing;
} ArmFrame;

/// An arm as it is posed, with no swing yet.
ArmFrame arm_trace(const EditPose *pose, const EditPose *rest, Side side);

/// The further swing, as a rotation vector, that frees the point that needs the most.
Vec3 arm_needed_swing(const Girth *girth, const ArmFrame *arm);

void arm_add_swing(ArmFrame *arm, Vec3 more);

/// One swing for all these frames, which frees most of them.
Quat arm_steady_swing(const Girth *girth, ArmFrame *frames, int count);

void edit_pose_swing_arm(EditPose *pose, const EditPose *rest, Side side, Quat swing);

#endif
