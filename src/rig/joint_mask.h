/// The bone masks that a montage can name, with a weight for each joint: the built-in ones, then the pack's.
#ifndef AMBLE_RIG_JOINT_MASK_H
#define AMBLE_RIG_JOINT_MASK_H

#include "pack/pack.h"
#include "rig/bone_mask.h"

typedef struct JointMask {
    const char *name;
    float joints[MAX_JOINTS];
    float parts[PART_COUNT]; ///< The greatest weight in each part of the body.
    bool is_whole;           ///< Every joint's weight is 1.
} JointMask;

int joint_mask_count(const amble_pack *pack);

void joint_masks_build(JointMask *masks, const amble_pack *pack, const BodyPartMap *map);

/// The index of the mask with a name, or -1. The pack's takes the place of a built-in one of the same name.
int joint_mask_find(const JointMask *masks, const amble_pack *pack, const char *name);

#endif
