/// How helper joints move with the bones that they serve. Rotations and positions are in model space.
#ifndef AMBLE_RETARGET_HELPER_FIT_H
#define AMBLE_RETARGET_HELPER_FIT_H

#include "pack/helper_joint.h"
#include "retarget/edit_pose.h"

/// What a helper's motion needs to know of the rest pose.
typedef struct HelperFit {
    HelperKind kind;
    int joint;
    int top; ///< The joint of the bone that it serves.
    Quat rest;
    Quat top_rest;
    Vec3 offset; ///< From `top` to the helper.

    // For a twist joint.
    int bottom;   ///< The joint at the far end of that bone.
    int other;    ///< The joint whose twist it takes a part of.
    bool in_line; ///< `bottom` hangs from it, and must keep its rotation.
    Quat other_rest;
    Vec3 line; ///< Along the bone.
    Vec3 axis; ///< What it turns about.
    float weight;
} HelperFit;

/// Whether a bone is a thigh or an upper arm.
static inline bool bone_starts_limb(Bone bone)
{
    return bone_on_left(bone) == BONE_UPPER_LEG || bone_on_left(bone) == BONE_UPPER_ARM;
}

HelperFit helper_fit(const EditPose *rest, HelperJoint helper);

/// A twist joint's rotation, from those of the joints `top` and `other`.
Quat helper_twist(const HelperFit *fit, Quat top, Quat other);

/// A follower's position and rotation, from those of the joint `top`.
Transform helper_follow(const HelperFit *fit, const Transform *top);

#endif
