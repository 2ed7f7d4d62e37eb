/// Editable poses of the baker's rigs.
#ifndef AMBLE_CORE_RIG_EDIT_POSE_H
#define AMBLE_CORE_RIG_EDIT_POSE_H

#include "core/rig/rig.h"
#include "retarget/edit_pose.h"

#include <stddef.h>

/// Starts in the rig's rest pose.
static inline EditPose edit_pose_make(Arena *arena, const Rig *rig)
{
    return edit_pose_begin(&rig->skeleton, rig->hinges,
                           ARENA_ARRAY(arena, Transform, 2 * rig->skeleton.joint_count));
}

/// The rig that edit_pose_make was given.
static inline const Rig *edit_pose_rig(const EditPose *pose)
{
    _Static_assert(offsetof(Rig, skeleton) == 0, "a rig starts with its skeleton");
    return (const Rig *)pose->skeleton;
}

#endif
