/// A pack's skeleton: the joint hierarchy, the rest pose and the map from humanoid bones to joints.
#ifndef AMBLE_PACK_SKELETON_H
#define AMBLE_PACK_SKELETON_H

#include "math/transform.h"
#include "pack/humanoid.h"

#include <stdint.h>

enum {
    SKIPPED_JOINT = -2 ///< In place of a parent, leaves a joint out of a pass over the whole skeleton.
};

/// Joints keep the axes and scales of the user's file. Parents come before their children.
typedef struct Skeleton {
    int joint_count;
    const int16_t *parents; ///< NO_JOINT for a top joint, of which there may be several.
    const Transform *rest;  ///< Local. Standing upright at the origin, facing +Z, soles flat on y = 0.
    const int16_t *bones;   ///< The joint of each Bone, or NO_JOINT.
    int inner_count;        ///< So many of the last joints are known to have parents. 0 is always safe.
} Skeleton;

static inline int skeleton_limb(const Skeleton *skeleton, Side side, Bone left_bone)
{
    return skeleton->bones[bone_on(side, left_bone)];
}

void skeleton_count_inner(Skeleton *skeleton);

/// Every joint's transform in model space, from the local ones.
void skeleton_models(const Skeleton *skeleton, const Transform *locals, Transform *models);

/// One joint's transform in model space, from every joint's local one.
Transform skeleton_joint_model(const Skeleton *skeleton, const Transform *locals, int joint);

/// Whether a joint is the ancestor itself or hangs below it.
bool skeleton_descends(const Skeleton *skeleton, int joint, int ancestor);

#endif
