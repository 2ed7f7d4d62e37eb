/// Where the wrist or the ankle would be on a limb that has no joint there.
#ifndef AMBLE_CORE_RIG_LIMB_END_H
#define AMBLE_CORE_RIG_LIMB_END_H

#include "core/rig/joint_tree.h"

/// `upper` and `last` are the limb's first and last joints, which may be the same. The position is in the
/// scene. It comes from an end marker, the digits, the mesh or the upper bone, in that order; with none of
/// them this gives false.
bool limb_end_find(const JointTree *tree, int upper, int last, Vec3 *end);

#endif
