/// The starter character: 1.8 m tall, in a T-pose, with every joint's axes along the world's.
#ifndef AMBLE_CORE_STARTER_MANNEQUIN_H
#define AMBLE_CORE_STARTER_MANNEQUIN_H

#include "core/rig/rig.h"

/// A root on the ground, then each Bone in order, then a twist joint for each thigh, calf, upper arm and
/// forearm.
enum {
    MANNEQUIN_ROOT = 0,
    MANNEQUIN_FIRST_TWIST = 1 + BONE_COUNT,
    MANNEQUIN_TWISTS = 2 * SIDE_COUNT * LIMB_COUNT,
    MANNEQUIN_JOINTS = MANNEQUIN_FIRST_TWIST + MANNEQUIN_TWISTS
};

static inline int mannequin_joint(Bone bone)
{
    return 1 + (int)bone;
}

/// The twist joint of a limb's upper or lower bone.
int mannequin_twist_joint(Bone bone);

/// 1 on the left and -1 on the right: the sign of x, and of a turn toward that side.
static inline float side_sign(Side side)
{
    return side == SIDE_LEFT ? 1.0f : -1.0f;
}

/// A point of the left side, moved to either side.
static inline Vec3 vec3_on(Side side, Vec3 left)
{
    return vec3(side_sign(side) * left.x, left.y, left.z);
}

/// Where a bone's joint is in the T-pose.
Vec3 mannequin_position(Bone bone);
Vec3 mannequin_joint_position(int joint);

Mesh mannequin_mesh(Arena *arena);

/// Its constraints drive the twist joints at run time, after IK.
const Rig *mannequin_rig(Arena *arena);

/// Applies those constraints to every frame of a take, for tools that play it without them.
void mannequin_drive_twists(Take *take);

#endif
