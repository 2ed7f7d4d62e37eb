/// Bone masks: the parts of a body, for blends that weight them differently.
#ifndef AMBLE_RIG_BONE_MASK_H
#define AMBLE_RIG_BONE_MASK_H

#include "pack/skeleton.h"

/// A joint that is no humanoid bone belongs to its parent's part.
typedef enum BodyPart {
    PART_PELVIS, ///< With whatever is above the hips in the tree.
    PART_LEFT_LEG,
    PART_RIGHT_LEG,
    PART_SPINE,
    PART_HEAD,     ///< From the neck.
    PART_LEFT_ARM, ///< From the collar bone to the wrist.
    PART_RIGHT_ARM,
    PART_LEFT_FINGERS,
    PART_RIGHT_FINGERS,
    PART_COUNT
} BodyPart;

/// A bit for each BodyPart.
typedef uint32_t BoneMask;

enum {
    WHOLE_BODY = (1 << PART_COUNT) - 1,
    LOWER_BODY = 1 << PART_PELVIS | 1 << PART_LEFT_LEG | 1 << PART_RIGHT_LEG,
    UPPER_BODY = WHOLE_BODY & ~LOWER_BODY
};

typedef struct BodyPartMap {
    uint8_t parts[MAX_JOINTS];
    int32_t weight_indices[MAX_JOINTS]; ///< The part; spine bones count up from PART_COUNT.
    int16_t body_parents[MAX_JOINTS];   ///< SKIPPED_JOINT for a finger and for all that hangs from one.
    int16_t armless_joints[MAX_JOINTS]; ///< The joints of the parts before the arms, in order.
    int armless_count;
    int spine_length;
} BodyPartMap;

void body_part_map_build(BodyPartMap *map, const Skeleton *skeleton);

/// A view of the skeleton whose passes skip the fingers.
static inline Skeleton skeleton_without_fingers(const BodyPartMap *map, Skeleton skeleton)
{
    skeleton.parents = map->body_parents;
    return skeleton;
}

/// Gives each joint its part's weight. The spine goes from the pelvis's to its own, bone by bone.
void joint_weights_from_parts(const BodyPartMap *map, const float part_weights[PART_COUNT],
                              float *joint_weights, int joint_count);

#endif
