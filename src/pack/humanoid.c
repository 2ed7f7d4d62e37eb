#include "pack/humanoid.h"

#include <string.h>

#define FINGER(name) name "Proximal", name "Intermediate", name "Distal"
#define LIMBS(side)                                                                                     \
    side "UpperLeg", side "LowerLeg", side "Foot", side "Toes", side "Shoulder", side "UpperArm",       \
        side "LowerArm", side "Hand", side "ThumbMetacarpal", side "ThumbProximal", side "ThumbDistal", \
        FINGER(side "Index"), FINGER(side "Middle"), FINGER(side "Ring"), FINGER(side "Little")

static const char *const NAMES[BONE_COUNT] = {
    "hips", "spine", "chest", "upperChest", "neck", "head", LIMBS("left"), LIMBS("right"),
};

Bone bone_mirror(Bone bone)
{
    if (bone >= BONE_FIRST_RIGHT)
        return (Bone)(bone - (BONE_FIRST_RIGHT - BONE_UPPER_LEG));
    return bone >= BONE_UPPER_LEG ? bone_on(SIDE_RIGHT, bone) : bone;
}

bool bone_is_required(Bone bone)
{
    const Bone left = bone_on_left(bone);
    return left == BONE_HIPS || (left >= BONE_HEAD && left <= BONE_FOOT) ||
           (left >= BONE_UPPER_ARM && left <= BONE_HAND);
}

const char *bone_name(Bone bone)
{
    return NAMES[bone];
}

Bone bone_named(const char *name)
{
    Bone bone = BONE_HIPS;
    while (bone < BONE_COUNT && strcmp(NAMES[bone], name) != 0)
        bone++;
    return bone;
}
