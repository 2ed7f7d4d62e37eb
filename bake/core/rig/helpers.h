/// Joints with no role that must move all the same: twist joints, and IK targets that hang outside the body.
/// Any other, such as a prop's socket or a tail, rides on its parent. One with a constraint is left to that.
#ifndef AMBLE_CORE_RIG_HELPERS_H
#define AMBLE_CORE_RIG_HELPERS_H

#include "core/rig/edit_pose.h"
#include "pack/helper_joint.h"

typedef struct Helper {
    HelperKind kind;
    Bone bone;
} Helper;

Helper helper_identify(const EditPose *rest, int joint);

/// Poses each helper in every frame from the bones that it serves, unless `posed` (which may be NULL) marks
/// it.
void take_drive_helpers(Take *take, const bool *posed);

/// All of a rig's helpers, in the order of their joints.
HelperJoint *rig_helpers(Arena *arena, const Rig *rig, int *count);

#endif
