/// Joints with no role that must move all the same: twist joints, and IK targets that hang outside the body.
/// Clips hold their motion. A pack lists them so that another pack's clips can move them too.
#ifndef AMBLE_PACK_HELPER_JOINT_H
#define AMBLE_PACK_HELPER_JOINT_H

#include <stdint.h>

typedef enum HelperKind {
    HELPER_NONE,
    HELPER_TWIST,    ///< Spreads the twist along a limb's bone, so that the skin does not pinch.
    HELPER_FOLLOWER, ///< Keeps its offset from a bone.
    HELPER_KINDS
} HelperKind;

typedef struct HelperJoint {
    int32_t joint;
    uint32_t kind;
    uint32_t bone; ///< The Bone that it serves. A twist joint's is the upper or the lower one of a limb.
} HelperJoint;

#endif
