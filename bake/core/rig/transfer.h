/// Copying the rotations of one humanoid's pose to another.
///
/// The target is first posed as the source rests. From there each of its bones rotates, in model space, just
/// as the source's does. So neither rig's axes or zero pose matter.
#ifndef AMBLE_CORE_RIG_TRANSFER_H
#define AMBLE_CORE_RIG_TRANSFER_H

#include "core/rig/edit_pose.h"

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

Transfer transfer_make(Arena *arena, const Take *take, const Rig *target);

/// Gives the target the source's rotations, and leaves its hips where they rest.
void transfer_pose(const Transfer *transfer, const EditPose *source, EditPose *target);

#endif
