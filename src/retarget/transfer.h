/// Copying the rotations of one humanoid's pose to another.
///
/// The target is first posed as the source rests. From there each of its bones rotates, in model space, just
/// as the source's does. So neither rig's axes or zero pose matter.
#ifndef AMBLE_RETARGET_TRANSFER_H
#define AMBLE_RETARGET_TRANSFER_H

#include "retarget/edit_pose.h"

/// The source joints whose rotations a target joint follows.
typedef struct JointDriver {
    int joint; ///< NO_JOINT if it only rides on its parent.
    int second_joint;
    float second_weight;
} JointDriver;

typedef struct Transfer {
    EditPose source_rest;
    EditPose target_rest;
    EditPose matched;     ///< The target, posed as the source rests.
    JointDriver *drivers; ///< For each target joint.
} Transfer;

/// Poses `matched` and fills in the drivers. A hand whose fingers the source does not move is relaxed.
void transfer_plan(Transfer *transfer, const bool moves_fingers[SIDE_COUNT]);

/// The target's arm length over the source's.
static inline float transfer_arm_scale(const Transfer *transfer)
{
    return edit_pose_arms_length(&transfer->target_rest) / edit_pose_arms_length(&transfer->source_rest);
}

/// Gives the target the source's rotations, and leaves its hips where they rest.
void transfer_pose(const Transfer *transfer, const EditPose *source, EditPose *target);

#endif
