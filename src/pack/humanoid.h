/// The bones of a humanoid, as VRM names them. Packs store these numbers, so they never change.
#ifndef AMBLE_PACK_HUMANOID_H
#define AMBLE_PACK_HUMANOID_H

#include <amble/pack.h>

typedef enum Side {
    SIDE_LEFT,
    SIDE_RIGHT,
    SIDE_COUNT
} Side;

/// From BONE_UPPER_LEG on these are the left side's; bone_on gives either side's.
typedef enum Bone {
    BONE_HIPS,
    BONE_SPINE,
    BONE_CHEST,
    BONE_UPPER_CHEST,
    BONE_NECK,
    BONE_HEAD,
    BONE_UPPER_LEG,
    BONE_LOWER_LEG,
    BONE_FOOT,
    BONE_TOES, ///< The ball of the foot.
    BONE_SHOULDER,
    BONE_UPPER_ARM,
    BONE_LOWER_ARM,
    BONE_HAND,
    BONE_THUMB, ///< Each finger is three bones in a row, from the hand outward.
    BONE_INDEX = BONE_THUMB + 3,
    BONE_MIDDLE = BONE_INDEX + 3,
    BONE_RING = BONE_MIDDLE + 3,
    BONE_LITTLE = BONE_RING + 3,
    BONE_FIRST_RIGHT = BONE_LITTLE + 3,
    BONE_COUNT = 2 * BONE_FIRST_RIGHT - BONE_UPPER_LEG
} Bone;

enum {
    NO_JOINT = -1,
    MAX_JOINTS = AMBLE_MAX_JOINTS
};

static inline Side side_other(Side side)
{
    return side == SIDE_LEFT ? SIDE_RIGHT : SIDE_LEFT;
}

static inline Bone bone_on(Side side, Bone left_bone)
{
    return (Bone)(left_bone + side * (BONE_FIRST_RIGHT - BONE_UPPER_LEG));
}

/// The same bone on the other side, or itself on the centre line.
Bone bone_mirror(Bone bone);

/// The centre line counts as the left.
static inline Side bone_side(Bone bone)
{
    return bone < BONE_FIRST_RIGHT ? SIDE_LEFT : SIDE_RIGHT;
}

/// The inverse of bone_on.
static inline Bone bone_on_left(Bone bone)
{
    return bone_side(bone) == SIDE_LEFT ? bone : bone_mirror(bone);
}

typedef enum LimbKind {
    LIMB_LEG,
    LIMB_ARM,
    LIMB_COUNT
} LimbKind;

/// A limb's three bones are in a row from this one.
static inline Bone limb_bone(Side side, LimbKind limb)
{
    return bone_on(side, limb == LIMB_LEG ? BONE_UPPER_LEG : BONE_UPPER_ARM);
}

/// A limb's place among the four.
static inline int limb_index(Side side, LimbKind limb)
{
    return (int)side * LIMB_COUNT + (int)limb;
}

/// Every humanoid has hips, a head, and three bones in each limb.
bool bone_is_required(Bone bone);

/// Such as "leftUpperLeg".
const char *bone_name(Bone bone);

/// BONE_COUNT for an unknown name.
Bone bone_named(const char *name);

#endif
